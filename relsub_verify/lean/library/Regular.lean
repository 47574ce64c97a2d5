import Relations
/-! ### Substitutability of a regular language -/

/-- Where a word takes each state that it does not kill. -/
abbrev Action := List (Nat × Nat)

namespace Dfa
variable (D : Dfa)

noncomputable def advance (action : Action) (a : Nat) : Action :=
  List.rec [] (fun x _ rest =>
    Bool.rec ((x.1, D.next x.2 a) :: rest) rest (Nat.beq (D.next x.2 a) 0)) action

theorem mem_advance {action a p r} :
    (p, r) ∈ D.advance action a ↔ r ≠ 0 ∧ ∃ q, (p, q) ∈ action ∧ D.next q a = r := by
  induction action with
  | nil => simp [advance]
  | cons x action ih =>
    show (p, r) ∈ Bool.rec (motive := fun _ => Action) (_ :: D.advance action a)
      (D.advance action a) _ ↔ _
    have := Nat.beq_eq (x := D.next x.2 a) (y := 0)
    cases _ : Nat.beq (D.next x.2 a) 0 <;> grind

def identity : Action := (List.range' 1 (D.size - 1)).map fun p => (p, p)
noncomputable def action (w : Word) : Action := w.foldl D.advance D.identity

theorem action_snoc {w a} : D.action (w ++ [a]) = D.advance (D.action w) a := by simp [action]

theorem snoc_induction {claim : Word → Prop} (nil : claim [])
    (snoc : ∀ w a, claim w → claim (w ++ [a])) (w) : claim w := by
  rw [← w.reverse_reverse]
  induction w.reverse with
  | nil => exact nil
  | cons a w ih => simpa using snoc _ a ih

theorem mem_action {w p} : ∀ {q}, (p, q) ∈ D.action w ↔ q ≠ 0 ∧ p < D.size ∧ D.run p w = q := by
  induction w using snoc_induction with
  | nil => simp [action, identity]; grind
  | snoc w a ih => simp [action_snoc, mem_advance, ih]; grind [next_dead]

/-- `common p` holds each state that accepts some suffix which p accepts too. -/
noncomputable def coversCommon (common : Nat → Nat) : Bool :=
  below D.size fun p => below D.size fun q => bit (common p) q || !(D.accepts p && D.accepts q) &&
    below D.letters fun a => Nat.beq (D.next p a) 0 || Nat.beq (D.next q a) 0 ||
      !bit (common (D.next p a)) (D.next q a)

theorem alive {p w} (accepted : D.accepts (D.run p w) = true) : p ≠ 0 :=
  fun dead => by simp [dead] at accepted

theorem common_sound {common} (ok : D.coversCommon common = true) {v} : ∀ {p q}, p < D.size →
    q < D.size → D.accepts (D.run p v) = true → D.accepts (D.run q v) = true →
    bit (common p) q = true := by
  simp only [coversCommon, below_iff, Bool.or_eq_true, Bool.and_eq_true, Nat.beq_eq] at ok
  induction v with
  | nil => intro p q hp hq; have := ok p hp q hq; grind [run_nil]
  | cons a v ih =>
    intro p q hp hq first second
    have := ih D.next_lt D.next_lt first second
    have := D.alive (w := v) first
    have := D.alive (w := v) second
    have := D.next_foreign (p := p) (a := a)
    rcases ok p hp q hq with done | ⟨_, later⟩
    · exact done
    · have := later a; grind
end Dfa

/-- A class of the relation: a word in it, the actions of its words, and the classes that follow. -/
structure Class where
  word : Word
  actions : List Action
  after : List Nat

noncomputable def pairwise {α : Type} (test : α → α → Bool) (list : List α) : Bool :=
  List.rec true (fun x later rest => every later (test x) && rest) list

theorem pairwise_sound {α : Type} {test : α → α → Bool} {list x y} (ok : pairwise test list = true)
    (first : x ∈ list) (second : y ∈ list) : x = y ∨ test x y = true ∨ test y x = true := by
  induction list with
  | nil => cases first
  | cons z list ih =>
    have ⟨head, rest⟩ := Bool.and_eq_true_iff.1 ok
    have := every_iff.1 head
    have := ih rest
    grind

/-- The class that follows on a letter has the action that follows, unless that has no context. -/
noncomputable def Class.leads {r} (D : Dfa) (T : Tests r) (classes : Store Class) (this : Class) :
    Bool :=
  below D.letters fun a => every this.actions (fun action => (D.advance action a).isEmpty) ||
    T.same (this.word ++ [a]) (classes.get (this.after.getD a 0)).word &&
    every this.actions fun action => (D.advance action a).isEmpty ||
      (classes.get (this.after.getD a 0)).actions.contains (D.advance action a)

/-- The sets that `row` gives for the action's targets, side by side in one mask. -/
noncomputable def spread (size : Nat) (row : Nat → Nat) (action : Action) : Nat :=
  List.rec 0 (fun x _ rest => Nat.lor (Nat.shiftLeft (row x.2) (Nat.mul x.1 size)) rest) action

theorem spread_bit {size row action p q r} (listed : (p, q) ∈ action)
    (set : (row q).testBit r = true) :
    (spread size row action).testBit (p * size + r) = true := by
  induction action with
  | nil => cases listed
  | cons x action ih =>
    show (row x.2 <<< (x.1 * size) ||| spread size row action).testBit _ = true
    rcases List.mem_cons.1 listed with rfl | later <;> simp [*]

/-- The two actions take no state to states with a common suffix. -/
noncomputable def noConflict (size : Nat) (common : Nat → Nat) (first second : Action) : Bool :=
  Nat.beq (Nat.land (spread size common first) (spread size (Nat.pow 2) second)) 0

theorem noConflict_sound {size common first second p q r}
    (ok : noConflict size common first second = true)
    (one : (p, q) ∈ first) (other : (p, r) ∈ second) : bit (common q) r ≠ true := fun shared => by
  have none : (spread size common first &&& spread size (Nat.pow 2) second) = 0 :=
    Nat.eq_of_beq_eq_true ok
  have both := congrArg (·.testBit (p * size + r)) none
  simp only [Nat.testBit_and, spread_bit one (bit_eq ▸ shared),
    spread_bit (row := Nat.pow 2) other Nat.testBit_two_pow_self] at both
  simp at both

/-- Related factors lie in one class, so they act alike or share no context.
`after` lists the classes of the letters. With `empty`, class 0 is the empty word's. -/
theorem Dfa.substitutable_of {L} {D : Dfa} (same : L = D.language) {r} (T : Tests r) (empty : Bool)
    (common : Nat → Nat)
    (after : List Nat) (classes : Store Class)
    (ok : (D.coversCommon common &&
      (!empty || (classes.get 0).word.isEmpty && (classes.get 0).actions.contains D.identity) &&
      every (⟨[], [D.identity], after⟩ :: classes.entries) (Class.leads D T classes) &&
      pairwise (fun c d => !Nat.beq (T.key c.word) (T.key d.word)) classes.entries &&
      every classes.entries fun c => pairwise (noConflict D.size common) c.actions) = true) :
    substitutable L r empty := by
  subst same
  simp only [Bool.and_eq_true, every_iff] at ok
  obtain ⟨⟨⟨⟨covers, first⟩, closed⟩, distinct⟩, apart⟩ := ok
  let Holds (c : Class) (w) := D.action w ∈ c.actions ∧ ∀ z, T.key (w ++ z) = T.key (c.word ++ z)
  have step {c w a} (ok : Class.leads D T classes c = true) (holds : Holds c w)
      (alive : D.action (w ++ [a]) ≠ []) : ∃ d ∈ classes.entries, Holds d (w ++ [a]) := by
    rw [action_snoc] at alive
    have known : a < D.letters := Nat.lt_of_not_le fun foreign => by
      obtain ⟨⟨_, _⟩, listed⟩ := List.exists_mem_of_ne_nil _ alive
      simp only [mem_advance, D.next_foreign foreign] at listed; grind
    have ok := below_iff.1 ok a known
    simp only [Bool.or_eq_true, Bool.and_eq_true, every_iff, List.isEmpty_iff,
      List.contains_iff_mem] at ok
    obtain ⟨same, listed⟩ := ok.resolve_left fun dead => alive (dead _ holds.1)
    refine ⟨_, classes.get_mem _, D.action_snoc ▸ (listed _ holds.1).resolve_left alive, fun z =>
      ?_⟩
    rw [← T.key_sound (T.same_sound same z), List.append_assoc, List.append_assoc, holds.2]
  have listed (w) : empty ∨ w ≠ [] → D.action w ≠ [] → ∃ c ∈ classes.entries, Holds c w := by
    induction w using snoc_induction with
    | nil =>
      intro allowed _
      simp [show empty = true by simpa using allowed] at first
      exact ⟨_, classes.get_mem 0, first.2, by simp [first.1]⟩
    | snoc w a ih =>
      intro _ alive
      by_cases short : w = []
      · subst short
        exact step (closed _ (.head _)) ⟨.head _, fun _ => rfl⟩ alive
      · obtain ⟨c, known, holds⟩ :=
          ih (.inr short) fun dead => alive (by rw [action_snoc, dead]; rfl)
        exact step (closed c (.tail _ known)) holds alive
  intro x y allowed related u v takesX takesY
  simp only [language, run_append] at takesX takesY
  have state := D.run_lt (w := u) D.started
  have inX := D.mem_action.2 ⟨D.alive takesX, state, rfl⟩
  have inY := D.mem_action.2 ⟨D.alive takesY, state, rfl⟩
  obtain ⟨c, known, hasX, keyX⟩ := listed x (allowed.imp_right And.left) (List.ne_nil_of_mem inX)
  obtain ⟨d, known', hasY, keyY⟩ := listed y (allowed.imp_right And.right) (List.ne_nil_of_mem inY)
  have keys : T.key c.word = T.key d.word := by
    have := keyX []; have := keyY []; have := T.key_sound related; simp_all only [List.append_nil]
  obtain rfl : c = d := by simpa [keys] using pairwise_sound distinct known known'
  have shared {x y} := D.common_sound (v := v) covers (D.run_lt (w := x) state)
    (D.run_lt (w := y) state)
  rcases pairwise_sound (apart c known) hasX hasY with same | free | free
  · refine D.congruent fun p state => ?_
    have := D.mem_action (w := x) (p := p) (q := D.run p x)
    have := D.mem_action (w := y) (p := p) (q := D.run p x)
    have := D.mem_action (w := x) (p := p) (q := D.run p y)
    have := D.mem_action (w := y) (p := p) (q := D.run p y)
    clear step listed closed apart; grind only
  · exact (noConflict_sound free inX inY (shared takesX takesY)).elim
  · exact (noConflict_sound free inY inX (shared takesY takesX)).elim
