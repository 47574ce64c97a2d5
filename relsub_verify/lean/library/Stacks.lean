import Automata
/-! ### An automaton inside a grammar, by the stacks of a parser -/

/-- On a parser's stack: a symbol to read, or what is left of `A` once `B` has begun it. -/
inductive Pending | symbol (X : Symbol) | after (B A : Nat)
  deriving DecidableEq

def Completes (G : Grammar) : List Pending → Language
  | [] => (· = [])
  | .symbol X :: stack => concat (Derives G [X]) (Completes G stack)
  | .after B A :: stack =>
    concat (fun v => ∀ u, Derives G [.n B] u → Derives G [.n A] (u ++ v)) (Completes G stack)

theorem completes_form {G stack form} : ∀ {w}, Completes G (form.map .symbol ++ stack) w →
    concat (Derives G form) (Completes G stack) w := by
  induction form with
  | nil => exact fun rest => ⟨[], _, rfl, .nil, rest⟩
  | cons X form ih =>
    rintro _ ⟨u, _, rfl, first, rest⟩
    obtain ⟨v, w, rfl, second, rest⟩ := ih rest
    exact ⟨u ++ v, w, by simp, first.append second, rest⟩

/-- A left-corner parser's moves, each with a rule. They keep the stack short on left recursion. -/
inductive Move | expand (body : Nat) | begin (B body : Nat) | climb (C body : Nat) | finish

def Move.on (G : Grammar) : Move → List Pending → Option (List Pending)
  | .expand i, .symbol (.n A) :: stack => (G.getD A [])[i]?.map (·.map .symbol ++ stack)
  | .begin B i, .symbol (.n A) :: stack =>
    (G.getD B [])[i]?.map (·.map .symbol ++ .after B A :: stack)
  | .climb C i, .after B A :: stack => (G.getD C [])[i]?.bind fun body =>
    if body.head? = some (.n B) then some (body.tail.map .symbol ++ .after C A :: stack) else none
  | .finish, .after B A :: stack => if B = A then some stack else none
  | _, _ => none

theorem Move.sound {G move stack later w} : Move.on G move stack = some later →
    Completes G later w → Completes G stack w := by
  fun_cases Move.on G move stack <;>
    simp only [Option.map_eq_some_iff, Option.bind_eq_some_iff, Option.ite_none_right_eq_some,
      Option.some.injEq, reduceCtorEq, false_implies]
  · rintro ⟨body, found, rfl⟩ done
    obtain ⟨u, v, e, d, rest⟩ := completes_form done
    exact ⟨u, v, e, derives_one.2 ⟨_, List.mem_of_getElem? found, d⟩, rest⟩
  · rintro ⟨body, found, rfl⟩ done
    obtain ⟨u, _, rfl, d, v, z, rfl, goes, rest⟩ := completes_form done
    exact ⟨u ++ v, z, by simp, goes u (derives_one.2 ⟨_, List.mem_of_getElem? found, d⟩), rest⟩
  · rintro ⟨_ | ⟨_, body⟩, found, first, rfl⟩ done <;> cases first
    obtain ⟨u, _, rfl, d, v, z, rfl, goes, rest⟩ := completes_form done
    refine ⟨u ++ v, z, by simp, fun x begun => ?_, rest⟩
    simpa using goes _ (derives_one.2 ⟨_, List.mem_of_getElem? found, begun.append d⟩)
  · rintro rfl done
    exact ⟨[], w, rfl, by simp, done⟩

/-- One of the stacks, by its number, and the moves to make on it. -/
abbrev Route := Nat × List Move

def Route.gives (G : Grammar) (stacks : List (List Pending)) (goal : List Pending) (route : Route) :
    Bool :=
  decide (stacks[route.1]?.bind (route.2.foldlM fun stack move => move.on G stack) = some goal)

theorem Route.sound {G stacks goal route w} (ok : Route.gives G stacks goal route = true)
    (done : Completes G goal w) : ∃ stack ∈ stacks, Completes G stack w := by
  obtain ⟨i, moves⟩ := route
  simp only [gives, decide_eq_true_eq, Option.bind_eq_some_iff] at ok
  obtain ⟨stack, found, made⟩ := ok
  refine ⟨stack, List.mem_of_getElem? found, ?_⟩
  clear found
  induction moves generalizing stack with
  | nil => cases made; exact done
  | cons move moves ih =>
    obtain ⟨later, first, rest⟩ := Option.bind_eq_some_iff.1 made
    exact Move.sound first (ih later rest)

/-- Whatever the automaton accepts from `state` completes one of the stacks. -/
structure Stage where
  state : Nat
  stacks : List (List Pending)
  finish : Route
  after : List (Nat × List Route)

theorem Dfa.beneath (D : Dfa) {G} (stages : Store Stage)
    (ok : (decide ((stages.get 0).state = 1 ∧ (stages.get 0).stacks = [[.symbol (.n 0)]]) &&
      every stages.entries fun stage =>
        (!D.accepts stage.state || stage.finish.gives G stage.stacks []) &&
        below D.letters fun a => Nat.beq (D.next stage.state a) 0 ||
          let (i, routes) := stage.after.getD a (0, [])
          Nat.beq (stages.get i).state (D.next stage.state a) &&
          hinted (fun stack => Route.gives G stage.stacks (.symbol (.t a) :: stack))
            (stages.get i).stacks routes) = true) : subset D.language (grammar G) := by
  simp only [Bool.and_eq_true, Bool.or_eq_true, every_iff, below_iff, decide_eq_true_eq,
    Nat.beq_eq] at ok
  obtain ⟨first, closed⟩ := ok
  have covered (w) : ∀ i, D.accepts (D.run (stages.get i).state w) = true →
      ∃ stack ∈ (stages.get i).stacks, Completes G stack w := by
    induction w with
    | nil =>
      intro i accepted
      exact Route.sound ((closed _ (stages.get_mem i)).1.resolve_left (by simpa using accepted)) rfl
    | cons a w ih =>
      intro i accepted
      have alive : D.next (stages.get i).state a ≠ 0 := fun dead => by simp [dead] at accepted
      have known : a < D.letters := Nat.lt_of_not_le fun foreign => alive (D.next_foreign foreign)
      obtain ⟨state, routes⟩ := ((closed _ (stages.get_mem i)).2 a known).resolve_left alive
      obtain ⟨stack, listed, done⟩ := ih _ (by rw [state]; exact accepted)
      obtain ⟨_, gives⟩ := hinted_sound routes stack listed
      exact Route.sound gives ⟨[a], w, rfl, .letter .nil, done⟩
  intro w accepted
  obtain ⟨_, listed, done⟩ := covered w 0 (first.1 ▸ accepted)
  obtain rfl := List.mem_singleton.1 (first.2 ▸ listed)
  obtain ⟨u, _, rfl, derived, rfl⟩ := done
  simpa [grammar] using derived
