import Families
/-! ### A family inside a language, by derivations with pumps -/

/-- The derivation of a form. A pump is a derivation of its nonterminal with one hole for it. -/
inductive Tree
  | nil
  | letter (next : Nat) (rest : Tree)
  | rule (body : Nat) (inner rest : Tree)
  | pumped (pump inner rest : Tree)
  | hole (rest : Tree)

/-- The last state, the exponents that are derived, and the number of holes. -/
noncomputable def Tree.yield (G : Grammar) (arcs : Arcs) :
    Tree → Option (Nat × Nat × Nat) → List Symbol → Nat → Option (Nat × Linear × Nat)
  | .nil, _, [], p => some (p, ⟨[], []⟩, 0)
  | .letter next rest, gap, .t a :: form, p =>
    ((arcs.getD p []).find? fun arc => arc.1 == a && arc.2.2 == next).bind fun arc =>
    (rest.yield G arcs gap form next).map fun (q, T, holes) => (q, .add ⟨arc.2.1, []⟩ T, 0 + holes)
  | .rule i inner rest, gap, .n A :: form, p => (G.getD A [])[i]?.bind fun body =>
    (inner.yield G arcs gap body p).bind fun (next, S, holes) =>
    (rest.yield G arcs gap form next).map fun (q, T, more) => (q, S.add T, holes + more)
  | .pumped pump inner rest, gap, .n A :: form, p =>
    (inner.yield G arcs gap [.n A] p).bind fun (next, S, holes) =>
    ((pump.yield G arcs (some (A, p, next)) [.n A] p).filter fun y => y.1 == next &&
      y.2.2 == 1).bind fun y =>
    (rest.yield G arcs gap form next).map fun (q, T, more) =>
      (q, .add ⟨S.base, y.2.1.base :: S.periods⟩ T, holes + more)
  | .hole rest, some (B, start, next), .n A :: form, p => if A = B ∧ p = start then
    (rest.yield G arcs (some (B, start, next)) form next).map fun (q, T, more) =>
      (q, .add ⟨[], []⟩ T, 1 + more)
    else none
  | _, _, _, _ => none

def Gives (G : Grammar) (arcs : Arcs) (form : List Symbol) (p q : Nat) (c : Point) : Prop :=
  ∃ w, Derives G form w ∧ Walk arcs p w q c

def GivesAll (G : Grammar) (arcs : Arcs) (form : List Symbol) (p q : Nat) (S : Linear) (holes : Nat)
    (filling : Point) : Prop :=
  ∀ v, S.Has v → Gives G arcs form p q fun i => v i + holes * filling i

theorem GivesAll.cons {G arcs X form p next q S T holes more filling}
    (first : GivesAll G arcs [X] p next S holes filling)
    (rest : GivesAll G arcs form next q T more filling) :
    GivesAll G arcs (X :: form) p q (S.add T) (holes + more) filling := by
  intro v has
  obtain ⟨x, y, left, right, rfl⟩ := Linear.has_add.1 has
  obtain ⟨u, derived, walk⟩ := first x left
  obtain ⟨v, derived', walk'⟩ := rest y right
  exact ⟨u ++ v, derived.append derived',
    walk_append.2 ⟨_, _, _, walk, walk', funext fun i => by simp only [Nat.add_mul]; omega⟩⟩

theorem Linear.Has.single {base v} (has : Linear.Has ⟨base, []⟩ v) : v = entry base :=
  has.elim fun _ sum => funext sum

theorem Tree.sound {G arcs tree gap form p} : ∀ {q S holes filling},
    Tree.yield G arcs tree gap form p = some (q, S, holes) →
    (∀ A start next, gap = some (A, start, next) → Gives G arcs [.n A] start next filling) →
    GivesAll G arcs form p q S holes filling := by
  fun_induction Tree.yield G arcs tree gap form p <;> intro q S holes filling made filled <;>
    simp only [Option.bind_eq_some_iff, Option.map_eq_some_iff, Option.filter_eq_some_iff,
      Option.some.injEq, reduceCtorEq] at made
  case case1 => cases made; exact fun _ has => ⟨[], .nil, rfl, funext fun _ => by simp [has.single]⟩
  case case2 ih =>
    obtain ⟨⟨_, turn, _⟩, found, _, rest, same⟩ := made
    cases same
    obtain ⟨rfl, rfl⟩ := by simpa using List.find?_some found
    exact .cons (fun _ has => ⟨[_], .letter .nil, turn, _, _, List.mem_of_find?_eq_some found,
      ⟨rfl, rfl⟩, funext fun _ => by simp [has.single, Point.add]⟩) (ih rest filled)
  case case3 inner outer =>
    obtain ⟨body, found, _, first, _, rest, same⟩ := made
    cases same
    exact .cons (fun v has => (inner _ first filled v has).imp fun _ ⟨derived, walk⟩ =>
      ⟨derives_one.2 ⟨_, List.mem_of_getElem? found, derived⟩, walk⟩) (outer _ rest filled)
  case case4 inner pumping outer =>
    obtain ⟨⟨_, U, _⟩, first, ⟨_, V, _⟩, ⟨pump, shape⟩, _, rest, same⟩ := made
    cases same
    obtain ⟨rfl, rfl⟩ := by simpa using shape
    refine .cons (fun v ⟨c, sum⟩ => ?_) (outer _ rest filled)
    simp only [sum, blend]
    induction c 0 with
    | zero => simpa using inner first filled _ ⟨fun k => c (k + 1), fun _ => rfl⟩
    | succ n earlier =>
      have once := pumping _ pump (fun _ _ _ same => by cases same; exact earlier) _ V.has_base
      exact cast (congrArg _ (funext fun i => by simp only [Nat.add_mul]; omega)) once
  case case5 place ih =>
    obtain ⟨_, rest, same⟩ := made
    cases same
    obtain ⟨rfl, rfl⟩ := place
    exact .cons (fun _ has => by simpa [has.single] using filled _ _ _ rfl) (ih rest filled)

theorem Family.all_inside (F : Family) {L G} (same : L = grammar G) (trees : List Tree)
    (cases : List (Split Unit))
    (ok : (F.fits && F.byCases cases fun S => trees.any fun tree =>
      (tree.yield G F.arcs none [.n 0] 0).any fun (q, T, _) => S.within T && (F.left q).final) =
        true)
    (values : Vec) (all : values.length = F.parameters) (holds : F.condition.Holds (entry values)) :
    L (F.word values) := by
  have ⟨fits, ok⟩ := Bool.and_eq_true_iff.1 ok
  obtain ⟨S, found, has⟩ := F.byCases_sound ok all holds
  simp only [List.any_eq_true, Option.any_eq_true, Bool.and_eq_true] at found
  obtain ⟨tree, _, ⟨q, T, _⟩, made, within, ends⟩ := found
  obtain ⟨w, derived, walk⟩ :=
    Tree.sound (filling := fun _ => 0) made nofun _ (Linear.within_sound within has)
  have spelt := ((F.reads_iff fits).2 ⟨q, ends, walk⟩).spelt
      (F.exponents_eq fits ▸ List.nodup_range :
    F.pattern.exponents.Nodup)
  rw [same, word_eq]
  exact (show w = F.pattern.spell (F.counts values) from spelt.1) ▸ derived
