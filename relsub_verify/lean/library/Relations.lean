import Automata
/-! ### Deciding relations -/

/-- `same` shows words related, with all their extensions. Different keys show them unrelated. -/
structure Tests (r : Relation) where
  same : Word → Word → Bool
  key : Word → Nat
  same_sound : ∀ {x y}, same x y = true → ∀ z, r (x ++ z) (y ++ z)
  key_sound : ∀ {x y}, r x y → key x = key y

theorem Tests.related {r} (T : Tests r) (x y) (ok : T.same x y = true) : r x y := by
  simpa using T.same_sound ok []

theorem Tests.unrelated {r} (T : Tests r) (x y) (ok : T.key x ≠ T.key y) : ¬ r x y :=
  fun related => ok (T.key_sound related)

/-- Different lists of numbers below a million get different keys. Soundness does not need that. -/
def keyOf (list : List Nat) : Nat := list.foldl (fun key x => Nat.add (Nat.mul key 1048576) x) 1

def Tests.by (f : Word → Nat) (keeps : ∀ x y z, f x = f y → f (x ++ z) = f (y ++ z)) :
    Tests (sameBy f) :=
  ⟨fun x y => Nat.beq (f x) (f y), f, fun ok z => keeps _ _ z (Nat.eq_of_beq_eq_true ok), id⟩

def Tests.trivial : Tests trivialRelation :=
  ⟨fun _ _ => true, fun _ => 0, fun _ _ => ⟨⟩, fun _ => rfl⟩

def Tests.count (a d) : Tests (count a d) := .by _ fun _ _ _ => by
    simp only [List.count_append]; omega

def Tests.modulo (a m) : Tests (modulo a m) := .by _ fun _ _ _ same => by
  rw [List.count_append, List.count_append, Nat.add_mod, same, ← Nat.add_mod]

def Tests.length (m) : Tests (length m) := .by _ fun _ _ _ same => by
  rw [List.length_append, List.length_append, Nat.add_mod, same, ← Nat.add_mod]

def Tests.table (rows images) : Tests (table rows images) := .by _ fun _ _ _ same => by
  rw [List.foldl_append, List.foldl_append, same]

theorem take_of_take {x y : Word} {k k'} (same : x.take k = y.take k) (less : k' ≤ k) :
    x.take k' = y.take k' := by
  simpa [List.take_take, Nat.min_eq_left less] using congrArg (List.take k') same

instance (k l x y) : Decidable (window k l x y) := inferInstanceAs (Decidable (_ ∨ _))

def Tests.window (k l) : Tests (window k l) where
  same x y := decide (_root_.window k l x y)
  key x := if x.length < k + l then keyOf x else keyOf (x.take k ++ x.reverse.take l)
  same_sound ok z := by
    rcases of_decide_eq_true ok with rfl | ⟨long, longer, first, last⟩
    · exact .inl rfl
    · refine .inr ⟨by simp; omega, by simp; omega, ?_, ?_⟩
      · rwa [List.take_append_of_le_length (by omega), List.take_append_of_le_length (by omega)]
      · simp only [List.reverse_append, List.take_append]
        rw [take_of_take last (Nat.sub_le _ _)]
  key_sound := by
    rintro x y (rfl | ⟨long, longer, first, last⟩)
    · rfl
    · rw [if_neg (by omega), if_neg (by omega), first, last]

def Tests.product {r s} (T : Tests r) (U : Tests s) : Tests (product r s) where
  same x y := T.same x y && U.same x y
  key x := Nat.add (Nat.pow (Nat.add (T.key x) (U.key x)) 2) (T.key x)
  same_sound ok z :=
    have ⟨first, second⟩ := Bool.and_eq_true_iff.1 ok
    ⟨T.same_sound first z, U.same_sound second z⟩
  key_sound related := by rw [T.key_sound related.1, U.key_sound related.2]

theorem Dfa.congruent (D : Dfa) {x y} (same : ∀ p < D.size, D.run p x = D.run p y) :
    syntactic D.language x y := fun u v => by
  simp [language, same _ (D.run_lt D.started)]

/-- The key says which of some contexts take the word. -/
noncomputable def Tests.syntactic {L} {D : Dfa} (known : L = D.language) (lefts rights :
    List Word) :
    Tests (syntactic L) where
  same x y := below D.size fun p => Nat.beq (D.run p x) (D.run p y)
  key x := keyOf (lefts.flatMap fun u => rights.map fun v =>
    (D.accepts (D.run (D.run (D.run 1 u) x) v)).toNat)
  same_sound ok z := known ▸ D.congruent fun p state => by
    rw [D.run_append, D.run_append, Nat.eq_of_beq_eq_true (below_iff.1 ok p state)]
  key_sound := by
    subst known
    intro x y related
    congr; funext u; congr; funext v
    exact congrArg _ (Bool.eq_iff_iff.2 (by simpa [Dfa.language] using related u v))

theorem substitutable.finer {L r s empty} (known : substitutable L r empty)
    (finer : ∀ x y, s x y → r x y) : substitutable L s empty :=
  fun x y allowed related => known x y allowed (finer x y related)

theorem substitutable_syntactic (L empty) : substitutable L (syntactic L) empty :=
  fun _ _ _ related _ _ _ _ => related
