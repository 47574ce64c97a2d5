import Parsing
/-! ### Automata, and how they compare with grammars -/

/-- Deterministic. State 0 is dead and state 1 the start. Letters from `letters` on are fatal. -/
structure Dfa where
  (size letters : Nat)
  moves : Nat → Nat → Nat
  final : Nat
  started : 1 < size := by decide

namespace Dfa
variable (D : Dfa)

def next (p a : Nat) : Nat :=
  bif Nat.beq p 0 || Nat.ble D.letters a then 0 else Nat.mod (D.moves p a) D.size
def run (p : Nat) (w : Word) : Nat := w.foldl D.next p
def accepts (p : Nat) : Bool := !Nat.beq p 0 && bit D.final p
def language : Language := fun w => D.accepts (D.run 1 w) = true

instance (w) : Decidable (D.language w) := inferInstanceAs (Decidable (_ = _))

@[simp] theorem next_dead {a} : D.next 0 a = 0 := rfl
@[simp] theorem accepts_dead : D.accepts 0 = false := rfl
@[simp] theorem run_nil {p} : D.run p [] = p := rfl
@[simp] theorem run_cons {p a w} : D.run p (a :: w) = D.run (D.next p a) w := rfl
@[simp] theorem run_append {p u v} : D.run p (u ++ v) = D.run (D.run p u) v := List.foldl_append
@[simp] theorem run_dead {w} : D.run 0 w = 0 := by induction w <;> simp [*]

theorem next_foreign {p a} (foreign : D.letters ≤ a) : D.next p a = 0 := by
  simp [next, Nat.ble_eq_true_of_le foreign]

theorem next_lt {p a} : D.next p a < D.size := by
  have positive : 0 < D.size := Nat.lt_of_succ_lt D.started
  unfold next
  cases Nat.beq p 0 || Nat.ble D.letters a
  · exact Nat.mod_lt _ positive
  · exact positive

theorem run_lt {w} : ∀ {p}, p < D.size → D.run p w < D.size := by
  induction w with
  | nil => exact id
  | cons _ _ ih => exact fun _ => ih D.next_lt

theorem is_regular {L} (same : L = D.language) : regular L := by
  subst same
  refine ⟨D.size, fun p a => ⟨D.next p a, D.next_lt⟩, ⟨1, D.started⟩, (D.accepts · = true), fun w =>
    ?_⟩
  rw [language, run]
  exact Eq.to_iff (congrArg (D.accepts · = true)
    (List.foldl_hom Fin.val (init := ⟨1, D.started⟩) fun _ _ => rfl))

def targets (a p : Nat) : Nat := Nat.pow 2 (D.next p a)

/-- A grammar's words all end in accepting states. -/
theorem above {G} (C : Chart) (ok : (C.closed G D.targets && C.walks D.targets D.final [.n 0] 2 &&
    !bit D.final 0) = true) : subset (grammar G) D.language := by
  simp only [Bool.and_eq_true] at ok
  have path (w) : ∀ p, Leads D.targets p w (D.run p w) := by
    induction w with
    | nil => exact fun _ => rfl
    | cons _ _ ih => exact fun _ => ⟨_, Nat.testBit_two_pow_self, ih _⟩
  intro w derived
  have reached := C.sound ok.1.1 derived ok.1.2 (p := 1) rfl (path w 1)
  unfold language accepts
  generalize D.run 1 w = q at reached
  cases q <;> simp_all [Nat.beq]

/-- Three automata run side by side, and `rule` gives the third's answer from the others'. -/
theorem combined (rule : Bool → Bool → Bool) (E F : Dfa)
    (reached : Store (Nat × Nat × Nat × List Nat))
    (letters : Nat)
    (ok : (decide (D.letters ≤ letters ∧ E.letters ≤ letters ∧ F.letters ≤ letters) &&
      !rule false false && (let (p, q, r, _) := reached.get 0; [p, q, r] == [1, 1, 1]) &&
      every reached.entries fun (p, q, r, after) =>
        rule (D.accepts p) (E.accepts q) == F.accepts r && below letters fun a =>
          let (p', q', r', _) := reached.get (after.getD a 0)
          Nat.beq p' (D.next p a) && Nat.beq q' (E.next q a) && Nat.beq r' (F.next r a)) = true)
    (w) : rule (D.accepts (D.run 1 w)) (E.accepts (E.run 1 w)) = F.accepts (F.run 1 w) := by
  simp only [Bool.and_eq_true, every_iff, below_iff, decide_eq_true_eq, beq_iff_eq, Nat.beq_eq,
    List.cons.injEq, Bool.not_eq_true'] at ok
  obtain ⟨⟨⟨bounds, dead⟩, first⟩, closed⟩ := ok
  suffices ∀ i, let (p, q, r, _) := reached.get i
      rule (D.accepts (D.run p w)) (E.accepts (E.run q w)) = F.accepts (F.run r w) by
    simpa [first] using this 0
  induction w with
  | nil => exact fun i => (closed _ (reached.get_mem i)).1
  | cons a w ih =>
    intro i
    by_cases known : a < letters
    · obtain ⟨⟨p, q⟩, r⟩ := (closed _ (reached.get_mem i)).2 a known
      simp only [run_cons, ← p, ← q, ← r]; exact ih _
    · simp [D.next_foreign (a := a) (by omega), E.next_foreign (a := a) (by omega),
        F.next_foreign (a := a) (by omega), dead]

variable {D} {E F : Dfa} {L M : Language}

theorem intersection_eq (left : L = D.language) (right : M = E.language)
    (same : ∀ w, (D.accepts (D.run 1 w) && E.accepts (E.run 1 w)) = F.accepts (F.run 1 w)) :
    intersection L M = F.language :=
  equal.eq fun w => by simp [left, right, intersection, language, ← same]

theorem difference_eq (left : L = D.language) (right : M = E.language)
    (same : ∀ w, (D.accepts (D.run 1 w) && !E.accepts (E.run 1 w)) = F.accepts (F.run 1 w)) :
    difference L M = F.language :=
  equal.eq fun w => by simp [left, right, difference, language, ← same]
end Dfa
