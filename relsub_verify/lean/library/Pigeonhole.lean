import Basics
/-! ### The pigeonhole argument -/

theorem pigeonhole {α : Type} (f : Nat → α) (holes : List α) (fit : ∀ i, f i ∈ holes) :
    ∃ i j, i < j ∧ f i = f j := by
  refine Classical.byContradiction fun none => ?_
  have distinct : ((List.range (holes.length + 1)).map f).Nodup :=
    List.pairwise_map.2 (List.pairwise_lt_range.imp fun less same => none ⟨_, _, less, same⟩)
  have := distinct.length_le_of_subset (l₂ := holes) fun _ listed => by
    obtain ⟨i, _, rfl⟩ := List.mem_map.1 listed
    exact fit i
  simp at this; omega

theorem powers_append {a b} : powers (a ++ b) = powers a ++ powers b := List.flatMap_append

/-- For all 1 ≤ i < j, the context `u, v` takes `x i` and `x j`, and `u', v'` takes just one. -/
def Separates (L : Language) (x : Nat → List (Word × Int)) (u v u' v' :
    Nat → Nat → List (Word × Int)) : Prop :=
  ∀ i j : Nat, (1 : Int) ≤ i ∧ (i : Int) < j →
    L (powers (u i j ++ x i ++ v i j)) ∧ L (powers (u i j ++ x j ++ v i j)) ∧
    ¬ (L (powers (u' i j ++ x i ++ v' i j)) ↔ L (powers (u' i j ++ x j ++ v' i j)))

theorem Separates.unbounded {L x u v u' v'} (argument : Separates L x u v u' v')
    {α : Type} (h : Word → α) (holes : List α) (fit : ∀ i, h (powers (x i)) ∈ holes) :
    ¬ substitutable L (sameBy h) false := by
  simp only [Separates, powers_append] at argument
  -- The factors differ, so at most one of them is empty.
  obtain ⟨first, _, long⟩ : ∃ first, 1 ≤ first ∧ ∀ i, powers (x (first + i)) ≠ [] := by
    by_cases empty : ∃ i, powers (x (1 + i)) = []
    · obtain ⟨i, empty⟩ := empty
      exact ⟨i + 2, by omega, fun j too =>
        (argument (1 + i) (i + 2 + j) (by omega)).2.2 (by rw [empty, too])⟩
    · exact ⟨1, by omega, not_exists.1 empty⟩
  obtain ⟨i, j, less, related⟩ := pigeonhole _ holes fun i => fit (first + i)
  obtain ⟨one, other, differ⟩ := argument (first + i) (first + j) (by omega)
  exact fun all => differ (all _ _ (.inr ⟨long i, long j⟩) related _ _ one other _ _)

theorem Separates.noTyping {L x u v u' v'} (argument : Separates L x u v u' v') : noTyping L :=
  fun size _ h _ => argument.unbounded h (List.finRange size) fun _ => List.mem_finRange _

/-- For all 1 ≤ i < j, a suffix completes just one of `x i` and `x j`. -/
theorem not_regular {L : Language} (x : Nat → List (Word × Int)) (v : Nat → Nat → List (Word × Int))
    (argument : ∀ i j : Nat, (1 : Int) ≤ i ∧ (i : Int) < j →
      ¬ (L (powers (x i ++ v i j)) ↔ L (powers (x j ++ v i j)))) : ¬ regular L := by
  rintro ⟨size, next, start, final, accepts⟩
  obtain ⟨i, j, less, same⟩ := pigeonhole (fun i => (powers (x (1 + i))).foldl next start) _
    fun _ => List.mem_finRange _
  exact argument (1 + i) (1 + j) (by omega)
    (by simp only [accepts, powers_append, List.foldl_append, same])
