import LinearSets
/-! ### Covering a linear set by cases -/

/-- A step of a tree of cases, in preorder. A leaf carries what its test needs. -/
inductive Split (α : Type)
  | leaf (evidence : α)
  | peel (k : Nat)  -- period k is taken never, or at least once
  | compare (j k : Nat)  -- j is taken at least as often as k, or less often
  | residue (k modulus : Nat)
  | trade (given gained : Vec)  -- equal sums of periods: trade until one of `given` runs short

noncomputable def Split.parts {α} (S : Linear) : Split α → Option (List Linear)
  | .leaf _ => none
  | .peel k => if k < S.periods.length then some [S.part k 0 k, S.part k 1 k (S.period k)] else none
  | .compare j k => if j < S.periods.length ∧ k < S.periods.length ∧ j ≠ k then
      some [S.part j 0 k (plus (S.period j) (S.period k)),
        S.part k 1 j (plus (S.period j) (S.period k))]
    else none
  | .residue k m => if k < S.periods.length ∧ 0 < m then
      some ((List.range m).map fun r => S.part k r k (times m (S.period k))) else none
  | .trade given gained =>
    if given.length ≤ S.periods.length ∧ (∃ k < given.length, entry gained k < entry given k) ∧
        atMost (Linear.total S.periods given) (Linear.total S.periods gained) ∧
        atMost (Linear.total S.periods gained) (Linear.total S.periods given) then
      some ((List.range given.length).flatMap fun k =>
        (List.range (entry given k)).map (S.part k · k))
    else none

theorem Split.parts_cover {α} {S : Linear} {split : Split α} {parts v}
    (made : split.parts S = some parts) (has : S.Has v) : ∃ T ∈ parts, T.Has v := by
  obtain ⟨c, sum⟩ := has
  cases split <;> simp only [Split.parts, Option.ite_none_right_eq_some, Option.some.injEq,
    reduceCtorEq] at made <;> obtain ⟨ok, rfl⟩ := made
  case peel k =>
    cases taken : c k with
    | zero => exact ⟨_, .head _, Linear.has_part c 0 ok fun i => by simp [sum, taken]⟩
    | succ n => exact ⟨_, .tail _ (.head _), Linear.has_part c n ok fun i => by
        simp only [sum, taken, Nat.add_mul]; omega⟩
  case compare j k =>
    rcases Nat.lt_or_ge (c j) (c k) with less | more
    · obtain ⟨n, taken⟩ := Nat.exists_eq_add_of_lt less
      refine ⟨_, .tail _ (.head _),
        Linear.has_part (fun l => if l = k then n else c l) (c j) ok.1 fun i => ?_⟩
      have := blend_change (i := i) (n := n) c ok.2.1
      simp only [sum, ok.2.2, taken, Linear.period, entry_plus, Nat.add_mul, Nat.mul_add, if_false]
        at this ⊢; omega
    · obtain ⟨n, taken⟩ := Nat.exists_eq_add_of_le more
      refine ⟨_, .head _, Linear.has_part (fun l => if l = j then n else c l) (c k) ok.2.1 fun i =>
        ?_⟩
      have := blend_change (i := i) (n := n) c ok.1
      simp only [sum, ok.2.2.symm, taken, Linear.period, entry_plus, Nat.add_mul, Nat.mul_add,
        if_false] at this ⊢; omega
  case residue k m =>
    refine ⟨_, List.mem_map_of_mem (List.mem_range.2 (Nat.mod_lt (c k) ok.2)),
      Linear.has_part c (c k / m) ok.1 fun i => ?_⟩
    have := congrArg (· * entry (S.period k) i) (Nat.div_add_mod' (c k) m)
    simp only [sum, entry_times, Nat.add_mul, Nat.mul_assoc] at this ⊢; omega
  case trade given gained =>
    obtain ⟨fits, ⟨falling, _, falls⟩, up, down⟩ := ok
    induction size : c falling using Nat.strongRecOn generalizing c with | _ _ ih =>
    by_cases short : ∃ k, c k < entry given k
    · obtain ⟨k, short⟩ := short
      have inside : k < given.length := Nat.lt_of_not_le fun beyond => by
        simp [entry, beyond] at short
      exact ⟨_, List.mem_flatMap.2
          ⟨k, List.mem_range.2 inside, List.mem_map_of_mem (List.mem_range.2 short)⟩,
        Linear.has_part c 0 (by omega) fun i => by simp only [sum]; omega⟩
    · simp only [not_exists, Nat.not_lt] at short
      refine ih _ (by have := short falling; omega) (fun k => c k - entry given k + entry gained k)
        (fun i => ?_) rfl
      rw [sum, blend_add, ← Linear.entry_total (counts := gained), ← entry_eq up down,
        Linear.entry_total, ← blend_add]
      simp only [Nat.sub_add_cancel (short _)]

/-- The splits cut the sets into leaves that all pass the test. -/
noncomputable def covers {α} (test : α → Linear → Bool) : List (Split α) → List Linear → Bool
  | _, [] => true
  | [], _ => false
  | .leaf evidence :: splits, S :: sets => test evidence S && covers test splits sets
  | split :: splits, S :: sets =>
    match split.parts S with
    | some parts => covers test splits (parts ++ sets)
    | none => false

theorem covers_sound {α} {test : α → Linear → Bool} {splits sets v} :
    covers test splits sets = true →
    (∃ S ∈ sets, S.Has v) → ∃ evidence S, test evidence S = true ∧ S.Has v := by
  fun_induction covers test splits sets with
  | case3 evidence _ S _ ih =>
    rw [Bool.and_eq_true]
    rintro ⟨passes, rest⟩ ⟨T, _ | ⟨_, later⟩, has⟩
    · exact ⟨evidence, S, passes, has⟩
    · exact ih rest ⟨T, later, has⟩
  | case4 _ _ _ _ _ _ made => have := Split.parts_cover (v := v) made; grind
  | _ => simp
