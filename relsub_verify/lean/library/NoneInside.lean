import Families
/-! ### A family outside a language, by an invariant of the rules -/

/-- Where a nonterminal can lead, and with what exponents. `none` allows any. -/
abbrev Ends := List (Nat × Option Linear)
abbrev Invariant := List ((Nat × Nat) × Ends)

def Ends.Allow (ends : Ends) (q : Nat) (c : Point) : Prop := ∃ S, (q, S) ∈ ends ∧ ∀ T ∈ S, T.Has c

noncomputable def sumOf (S T : Option Linear) : Option Linear := S.bind fun S => T.map S.add

/-- Every way through the form, with the exponents so far, ends within `goal`. -/
noncomputable def Invariant.keeps (I : Invariant) (arcs : Arcs) (goal : Ends) :
    List Symbol → Nat → Option Linear → Bool
  | [], p, S => goal.any fun (q, T) => Nat.beq p q && T.all fun T => S.any (·.within T)
  | .t a :: form, p, S => every (arcs.getD p []) fun (b, turn, q) =>
    !Nat.beq a b || I.keeps arcs goal form q (sumOf S (some ⟨turn, []⟩))
  | .n A :: form, p, S => (I.find? fun row => Nat.beq row.1.1 A && Nat.beq row.1.2 p).any fun row =>
    every row.2 fun (q, T) => I.keeps arcs goal form q (sumOf S T)

theorem Invariant.sound {I : Invariant} {G arcs form w}
    (closed : ∀ row ∈ I, ∀ body ∈ G.getD row.1.1 [],
      I.keeps arcs row.2 body row.1.2 (some ⟨[], []⟩) = true)
    (derived : Derives G form w) : ∀ {goal p q S} {x y : Point}, I.keeps arcs goal form p S = true →
    (∀ T ∈ S, T.Has x) → Walk arcs p w q y → goal.Allow q fun i => x i + y i := by
  have sum {S T : Option Linear} {x y : Point} (left : ∀ U ∈ S, U.Has x)
      (right : ∀ U ∈ T, U.Has y) :
      ∀ U ∈ sumOf S T, U.Has fun i => x i + y i := by
    cases S <;> cases T <;> rintro _ ⟨⟩
    exact Linear.has_add.2 ⟨x, y, left _ rfl, right _ rfl, rfl⟩
  have single (v) : ∀ U ∈ some (Linear.mk v []), U.Has (entry v) := by
    rintro _ ⟨⟩; exact Linear.has_base ⟨v, []⟩
  induction derived with
  | nil =>
    rintro goal p q S x y ok has ⟨rfl, rfl⟩
    simp only [keeps, List.any_eq_true, Bool.and_eq_true, Nat.beq_eq, Option.all_eq_true,
      Option.any_eq_true] at ok
    obtain ⟨⟨_, T⟩, listed, rfl, within⟩ := ok
    exact ⟨T, listed, fun T bound => (within T bound).elim fun S ⟨known, ok⟩ =>
      Linear.within_sound ok (has S known)⟩
  | letter _ ih =>
    rintro goal p q S x _ ok has ⟨turn, next, y, arc, walk, rfl⟩
    have := ih (by simpa using every_iff.1 ok _ arc) (sum has (single turn)) walk
    exact cast (congrArg _ (funext fun i => by simp only [Point.add]; omega)) this
  | rule known _ _ inner outer =>
    intro goal p q S x _ ok has walk
    obtain ⟨next, y, z, left, right, rfl⟩ := walk_append.1 walk
    obtain ⟨row, found, rest⟩ := (Option.any_eq_true _ _).1 ok
    obtain ⟨rfl, rfl⟩ := by simpa using List.find?_some found
    obtain ⟨T, listed, has'⟩ :=
      inner (closed row (List.mem_of_find?_eq_some found) _ known) (single []) left
    simpa [Nat.add_assoc] using outer (every_iff.1 rest _ listed) (sum has has') right

/-- Each weighted sum is no less than at the base or, given a modulus, has the same remainder. -/
def separation (S : Linear) : List (List Int × Int) → Condition
  | [] => .le (.number 0) (.number 0)
  | (weights, modulus) :: others =>
    let sum : Term := weights.zipIdx.foldr
      (fun (w, k) sum => if w = 0 then sum else .add (.scale w (.var k)) sum) (.number 0)
    let gain := sum.sub (.number (sum.start S))
    .and (if modulus = 0 then .le (.number 0) gain else .eq (gain.mod modulus) (.number 0))
      (separation S others)

theorem Family.none_inside (F : Family) {L G} (same : L = grammar G) (I : Invariant)
    (pieces : List (Split (List (List Int × Int) × List (Split Unit))))
    (ok : (F.fits && every I (fun row =>
        every (G.getD row.1.1 []) (I.keeps F.arcs row.2 · row.1.2 (some ⟨[], []⟩))) &&
      (I.find? (·.1 == (0, 0))).any fun row =>
        let whole := row.2.filter (F.left ·.1 |>.final)
        let misses := fun (sums, cases) S => (separation S sums).always S true &&
          F.byCases cases ((separation S sums).always · false)
        every whole (·.2.isSome) && covers misses pieces (whole.filterMap (·.2))) = true)
    (values : Vec) (all : values.length = F.parameters) (holds : F.condition.Holds (entry values)) :
    ¬ L (F.word values) := by
  simp only [Bool.and_eq_true, every_iff, Option.any_eq_true] at ok
  obtain ⟨⟨fits, closed⟩, ⟨_, ends⟩, found, bounded, covered⟩ := ok
  obtain rfl := by simpa using List.find?_some found
  rw [same, word_eq]
  intro derived
  obtain ⟨body, known, derived⟩ := derives_one.1 derived
  have reads : (F.left 0).Reads (F.pattern.spell (F.counts values)) (F.counts values) := by
    refine cast (congrArg _ (funext fun k => ?_))
      (Pattern.reads_spell (P := F.pattern) (F.exponents_eq fits ▸ List.nodup_range)
        (F.counts values))
    simp +contextual [F.exponents_eq fits, counts, entry.eq_1 (List.map _ _)]
  obtain ⟨q, final, walk⟩ := (F.reads_iff fits).1 reads
  obtain ⟨S, listed, has⟩ :=
      Invariant.sound closed derived (closed _ (List.mem_of_find?_eq_some found) _ known)
        (by rintro _ ⟨⟩; exact Linear.has_base ⟨[], []⟩) walk
  have whole := (List.mem_filter (p := (F.left ·.1 |>.final))).2 ⟨listed, final⟩
  obtain ⟨S, rfl⟩ := Option.isSome_iff_exists.1 (bounded _ whole)
  obtain ⟨_, piece, passes, inside⟩ := covers_sound (v := F.counts values) covered
    ⟨S, List.mem_filterMap.2 ⟨_, whole, rfl⟩, by simpa using has S rfl⟩
  have ⟨always, cases⟩ := Bool.and_eq_true_iff.1 passes
  obtain ⟨T, never, has⟩ := F.byCases_sound cases all holds
  cases (Condition.always_sound has never).1 ((Condition.always_sound inside always).2 rfl)
