import Definitions
/-! ### Loops, tables and derivations

The kernel runs a recursor several times faster than compiled recursion, so inner loops use them.
-/

noncomputable def every {α : Type} (list : List α) (test : α → Bool) : Bool :=
  List.rec true (fun x _ rest => Bool.rec false rest (test x)) list

@[simp] theorem every_iff {α : Type} {list : List α} {test} :
    every list test = true ↔ ∀ x ∈ list, test x = true := by
  induction list with
  | nil => simp [every]
  | cons x list ih =>
    show Bool.rec (motive := fun _ => Bool) false (every list test) (test x) = true ↔ _
    cases h : test x <;> simp [h, ih]

noncomputable def below (bound : Nat) (test : Nat → Bool) : Bool :=
  Nat.rec true (fun i rest => Bool.rec false rest (test i)) bound

@[simp] theorem below_iff {bound test} : below bound test = true ↔ ∀ i < bound, test i = true := by
  induction bound with
  | zero => exact ⟨nofun, fun _ => rfl⟩
  | succ i ih =>
    show Bool.rec (motive := fun _ => Bool) false (below i test) (test i) = true ↔ _
    rw [Nat.forall_lt_succ_right]
    cases test i <;> simp [ih]

/-- Each entry passes the test with the hint at its place. -/
def hinted {α β : Type} (test : α → β → Bool) : List α → List β → Bool
  | [], _ => true
  | x :: list, hint :: hints => test x hint && hinted test list hints
  | _, [] => false

theorem hinted_sound {α β : Type} {test : α → β → Bool} {list hints} :
    hinted test list hints = true → ∀ x ∈ list, ∃ hint, test x hint = true := by
  fun_induction hinted test list hints with
  | case2 x _ hint _ ih => simpa using fun first rest => ⟨⟨hint, first⟩, ih rest⟩
  | _ => simp

def bit (mask i : Nat) : Bool := Nat.beq (Nat.land 1 (Nat.shiftRight mask i)) 1

@[simp] theorem bit_eq {mask i} : bit mask i = mask.testBit i := by
  rw [Bool.eq_iff_iff]; simp [bit, Nat.testBit]

/-- An array with quick access. Every number leads to some entry. -/
inductive Store (α : Type) | one (entry : α) | two (even odd : Store α)

noncomputable def Store.get {α} (store : Store α) : Nat → α :=
  Store.rec (fun entry _ => entry)
    (fun _ _ even odd i => Bool.rec (odd (Nat.div i 2)) (even (Nat.div i 2))
      (Nat.beq (Nat.mod i 2) 0))
    store

def Store.entries {α} : Store α → List α
  | one entry => [entry]
  | two even odd => even.entries ++ odd.entries

theorem Store.get_mem {α} (store : Store α) (i) : store.get i ∈ store.entries := by
  induction store generalizing i with
  | one => exact .head _
  | two even odd left right =>
    show Bool.rec (motive := fun _ => α) (odd.get _) (even.get _) _ ∈ even.entries ++ odd.entries
    cases Nat.beq (Nat.mod i 2) 0 <;> simp [left, right]

/-- An entry of a matrix that is packed into numbers, `each` entries of `bits` bits to a number. -/
noncomputable def packed (chunks : Store Nat) (bits each width row column : Nat) : Nat :=
  let i := Nat.add (Nat.mul row width) column
  Nat.mod (Nat.shiftRight (chunks.get (Nat.div i each)) (Nat.mul bits (Nat.mod i each)))
    (Nat.pow 2 bits)

deriving instance DecidableEq for Symbol

theorem mem_zipIdx_of_body {G : Grammar} {A body} (known : body ∈ G.getD A []) :
    (G.getD A [], A) ∈ G.zipIdx := by
  rw [List.mem_zipIdx_iff_getElem?]
  cases found : G[A]? <;> simp_all

section
variable {G : Grammar}

theorem Derives.append {s s' u v} (first : Derives G s u) (second : Derives G s' v) :
    Derives G (s ++ s') (u ++ v) := by
  induction first with
  | nil => exact second
  | letter _ ih => exact .letter ih
  | rule known body _ _ ih => rw [List.append_assoc]; exact .rule known body ih

theorem Derives.split {s s' w} (whole : Derives G (s ++ s') w) :
    ∃ u v, w = u ++ v ∧ Derives G s u ∧ Derives G s' v := by
  induction s generalizing w with
  | nil => exact ⟨[], w, rfl, .nil, whole⟩
  | cons _ s ih =>
    cases whole with
    | letter rest =>
      obtain ⟨u, v, rfl, left, right⟩ := ih rest
      exact ⟨_ :: u, v, rfl, .letter left, right⟩
    | rule known body rest =>
      obtain ⟨u, v, rfl, left, right⟩ := ih rest
      exact ⟨_ ++ u, v, by simp, .rule known body left, right⟩

@[simp] theorem derives_nil {w} : Derives G [] w ↔ w = [] :=
  ⟨fun d => by cases d; rfl, fun e => e ▸ .nil⟩

theorem derives_one {A w} : Derives G [.n A] w ↔ ∃ body ∈ G.getD A [], Derives G body w := by
  constructor
  · intro d
    cases d with | rule known body rest => cases rest; exact ⟨_, known, by simpa using body⟩
  · intro ⟨_, known, body⟩
    simpa using Derives.rule known body .nil

theorem derives_letters {u w : Word} : Derives G (u.map .t) w ↔ w = u := by
  induction u generalizing w with
  | nil => simp
  | cons a u ih =>
    exact ⟨fun | .letter rest => by rw [ih.1 rest], by rintro rfl; exact .letter (ih.2 rfl)⟩

theorem Derives.expand {A body rest w} (known : body ∈ G.getD A [])
    (d : Derives G (body ++ rest) w) : Derives G (.n A :: rest) w := by
  obtain ⟨u, v, rfl, left, right⟩ := d.split
  exact .rule known left right
end

theorem equal_of_subsets {L M} (left : subset L M) (right : subset M L) : equal L M :=
  fun w => ⟨left w, right w⟩

theorem equal.eq {L M} (same : equal L M) : L = M := funext fun w => propext (same w)

theorem inside_of {L M : Language} {w} (same : L = M) (known : M w) : L w := same ▸ known
theorem outside_of {L M : Language} {w} (same : L = M) (known : ¬ M w) : ¬ L w := same ▸ known

theorem respell (L : Language) {u w} (known : L u) (same : u = w) : L w := same ▸ known

theorem words_subset {w list} {L : Language} (first : L w) (rest : subset (words list) L) :
    subset (words (w :: list)) L :=
  List.forall_mem_cons.2 ⟨first, rest⟩

theorem subset.trans {L M N} (first : subset L M) (second : subset M N) : subset L N :=
  fun w inside => second w (first w inside)

theorem subset_of {L L' M M'} (left : L = L') (right : M = M') (known : subset L' M') :
    subset L M :=
  left ▸ right ▸ known

theorem not_substitutable {L : Language} {r : Relation} {empty : Bool} (x y u v u' v' : Word)
    (allowed : empty ∨ x ≠ [] ∧ y ≠ []) (related : r x y)
    (first : L (u ++ x ++ v)) (second : L (u ++ y ++ v))
    (third : L (u' ++ x ++ v')) (fourth : ¬ L (u' ++ y ++ v')) : ¬ substitutable L r empty :=
  fun all => fourth ((all x y allowed related u v first second u' v').1 third)
