import Basics
/-! ### Membership by a derivation, and non-membership by a chart -/

/-- A leftmost derivation: the number of the body for a nonterminal, and any number for a letter. -/
def follows (G : Grammar) : List Nat → List Symbol → Word → Bool
  | [], [], [] => true
  | _ :: choices, .t a :: rest, b :: w => Nat.beq a b && follows G choices rest w
  | i :: choices, .n A :: rest, w =>
    match (G.getD A [])[i]? with
    | some body => follows G choices (body ++ rest) w
    | none => false
  | _, _, _ => false

theorem follows_sound {G choices form w} : follows G choices form w = true → Derives G form w := by
  fun_induction follows G choices form w with
  | case1 => simp
  | case2 _ _ _ _ _ _ ih => simp; rintro rfl rest; exact .letter (ih rest)
  | case3 _ _ _ _ _ _ found ih => exact fun rest => .expand (List.mem_of_getElem? found) (ih rest)
  | _ => simp

theorem member {G} (w choices) (ok : follows G choices [.n 0] w = true) : grammar G w :=
  follows_sound ok

/-- The union of `f (low + i)` over the bits `i` of a mask. Sets of states are masks. -/
noncomputable def gather (f : Nat → Nat) (depth : Nat) : (mask low : Nat) → Nat :=
  Nat.rec (fun mask low => Bool.rec (f low) 0 (Nat.beq mask 0))
    (fun d half mask low => Bool.rec
      (Nat.lor (half (Nat.mod mask (Nat.pow 2 (Nat.pow 2 d))) low)
        (half (Nat.shiftRight mask (Nat.pow 2 d)) (Nat.add low (Nat.pow 2 d))))
      0 (Nat.beq mask 0)) depth

theorem nonzero_of_bit {mask i : Nat} (set : mask.testBit i = true) : Nat.beq mask 0 = false := by
  cases mask <;> first | rfl | simp at set

theorem gather_bit {f q depth} : ∀ {mask low i}, i < 2 ^ depth → mask.testBit i = true →
    (f (low + i)).testBit q = true → (gather f depth mask low).testBit q = true := by
  induction depth with
  | zero =>
    intro mask low i small set hit
    show Nat.testBit (Bool.rec (f low) 0 (Nat.beq mask 0)) q = true
    obtain rfl : i = 0 := by omega
    rw [nonzero_of_bit set]; exact hit
  | succ d ih =>
    intro mask low i small set hit
    show Nat.testBit (Bool.rec (gather f d (mask % 2 ^ 2 ^ d) low |||
      gather f d (mask >>> 2 ^ d) (low + 2 ^ d)) 0 (Nat.beq mask 0)) q = true
    simp only [nonzero_of_bit set, Nat.testBit_or, Bool.or_eq_true]
    by_cases lower : i < 2 ^ d
    · exact .inl (ih lower (by simp [set, lower]) hit)
    · obtain ⟨j, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_lt lower)
      exact .inr (ih (i := j) (by omega) (by simpa using set) (by rwa [Nat.add_assoc]))

def Leads (moves : Nat → Nat → Nat) : Nat → Word → Nat → Prop
  | p, [], q => p = q
  | p, a :: w, q => ∃ next, (moves a p).testBit next = true ∧ Leads moves next w q

theorem Leads.split {moves u v q} : ∀ {p}, Leads moves p (u ++ v) q →
    ∃ middle, Leads moves p u middle ∧ Leads moves middle v q := by
  induction u with
  | nil => exact fun path => ⟨_, rfl, path⟩
  | cons a u ih =>
    intro p ⟨next, move, path⟩
    obtain ⟨middle, left, right⟩ := ih path
    exact ⟨middle, ⟨next, move, left⟩, right⟩

/-- For each state in `starts A`, a set that holds every state to which `A` can lead from it. -/
structure Chart where
  depth : Nat
  starts : Nat → Nat
  ends : Nat → Nat → Nat

/-- The form leads from the states of a mask only to those of `goal`. -/
noncomputable def Chart.walks (C : Chart) (moves : Nat → Nat → Nat) (goal : Nat)
    (form : List Symbol) : Nat → Bool :=
  List.rec (fun mask => Nat.beq (Nat.lor mask goal) goal)
    (fun symbol _ rest mask => Nat.beq mask 0 || Nat.blt mask (Nat.pow 2 (Nat.pow 2 C.depth)) &&
      match symbol with
      | .t a => rest (gather (moves a) C.depth mask 0)
      | .n A => Nat.beq (Nat.lor mask (C.starts A)) (C.starts A) &&
          rest (gather (C.ends A) C.depth mask 0)) form

noncomputable def Chart.closed (C : Chart) (G : Grammar) (moves : Nat → Nat → Nat) : Bool :=
  every G.zipIdx fun (bodies, A) => Nat.blt (C.starts A) (Nat.pow 2 (Nat.pow 2 C.depth)) &&
    Nat.beq 0 (gather (fun p => bif every bodies fun body =>
      C.walks moves (C.ends A p) body (Nat.pow 2 p) then 0 else 1) C.depth (C.starts A) 0)

theorem bit_small {mask i size : Nat} (set : mask.testBit i = true) (small : mask < 2 ^ size) :
    i < size :=
  (Nat.pow_lt_pow_iff_right (by omega)).1 (Nat.lt_of_le_of_lt (Nat.ge_two_pow_of_testBit set) small)

theorem bit_within {mask wider i : Nat} (set : mask.testBit i = true)
    (within : mask ||| wider = wider) : wider.testBit i = true := by
  rw [← within]; simp [set]

theorem Chart.sound {C : Chart} {G moves form w} (closed : C.closed G moves = true)
    (derived : Derives G form w) : ∀ {goal mask p q}, C.walks moves goal form mask = true →
    mask.testBit p = true → Leads moves p w q → goal.testBit q = true := by
  induction derived with
  | nil => intro _ _ _ _ ok set path; exact path ▸ bit_within set (Nat.eq_of_beq_eq_true ok)
  | letter _ ih =>
    intro _ _ _ _ ok set ⟨_, move, path⟩
    simp only [walks, nonzero_of_bit set, Bool.false_or, Bool.and_eq_true, Nat.blt_eq] at ok
    exact ih ok.2 (gather_bit (bit_small set ok.1) set (by simpa using move)) path
  | @rule A body _ _ _ known _ _ inner outer =>
    intro _ _ p _ ok set path
    simp only [walks, nonzero_of_bit set, Bool.false_or, Bool.and_eq_true, Nat.blt_eq,
      Nat.beq_eq] at ok
    obtain ⟨middle, left, right⟩ := path.split
    have small := bit_small set ok.1
    have row := every_iff.1 closed _ (mem_zipIdx_of_body known)
    simp only [Bool.and_eq_true, Nat.beq_eq] at row
    have fine : every (G.getD A []) (C.walks moves (C.ends A p) · (Nat.pow 2 p)) = true := by
      refine Decidable.by_contra fun fails => ?_
      have raised := congrArg (·.testBit 0) row.2
      rw [gather_bit small (bit_within set ok.2.1)
          (by rw [Nat.zero_add, eq_false_of_ne_true fails]; rfl)]
        at raised
      simp at raised
    have reached := inner (every_iff.1 fine _ known) Nat.testBit_two_pow_self left
    exact outer ok.2.2 (gather_bit small set (by simpa using reached)) right

/-- The automaton of one word: `letter i` is the letter that leads from state i to the next. -/
def along (letter : Nat → Nat) (a p : Nat) : Nat :=
  bif Nat.beq (letter p) a then Nat.pow 2 (Nat.succ p) else 0

theorem along_leads {letter} {w : Word} : ∀ {p}, (∀ x ∈ w.zipIdx p, letter x.2 = x.1) →
    Leads (along letter) p w (p + w.length) := by
  induction w with
  | nil => exact fun _ => rfl
  | cons a w ih =>
    intro p spelt
    simp only [List.zipIdx_cons, List.forall_mem_cons] at spelt
    exact ⟨p + 1, by simp [along, spelt.1], by
      simpa [Nat.add_assoc, Nat.add_comm 1] using ih spelt.2⟩

theorem not_member {G} (w : Word) (letter : Nat → Nat) (C : Chart)
    (ok : (every w.zipIdx (fun x => Nat.beq (letter x.2) x.1) && C.closed G (along letter) &&
      C.walks (along letter) (C.ends 0 0) [.n 0] 1 && !bit (C.ends 0 0) w.length) = true) :
    ¬ grammar G w := by
  simp only [Bool.and_eq_true, every_iff, Nat.beq_eq] at ok
  intro derived
  have reached := C.sound ok.1.1.2 derived ok.1.2 (p := 0) rfl (along_leads ok.1.1.1)
  simp_all
