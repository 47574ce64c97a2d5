import Basics
/-! ### One grammar for a language that is built from others -/

def Symbol.shift (offset : Nat) : Symbol → Symbol
  | .t a => .t a
  | .n A => .n (A + offset)

def Symbol.within (size : Nat) : Symbol → Bool
  | .t _ => true
  | .n A => Nat.blt A size

/-- `G` holds a copy of `H`, whose nonterminals start at `offset`. -/
noncomputable def holdsCopy (G H : Grammar) (offset : Nat) : Bool :=
  Nat.blt 0 H.length && every H (every · (every · (·.within H.length))) &&
    decide ((G.drop offset).take H.length = H.map (·.map (·.map (·.shift offset))))

section
variable {G H : Grammar} {L M : Language}

theorem copy_eq (G) (offset) (same : L = grammar H) (ok : holdsCopy G H offset = true) :
    L = Derives G [.n offset] := by
  simp only [holdsCopy, Bool.and_eq_true, every_iff, decide_eq_true_eq, Nat.blt_eq] at ok
  obtain ⟨⟨started, closed⟩, copied⟩ := ok
  have bodies {A} (inside : A < H.length) :
      G.getD (A + offset) [] = (H.getD A []).map (·.map (·.shift offset)) := by
    simpa [inside, List.getElem?_take, Nat.add_comm] using congrArg (·.getD A []) copied
  have stays {A body} (inside : A < H.length) (known : body ∈ H.getD A []) :=
    closed H[A] (by simp) body (by simpa [inside] using known)
  have into {s w} (d : Derives H s w) : (∀ X ∈ s, X.within H.length = true) →
      Derives G (s.map (·.shift offset)) w := by
    induction d with
    | nil => exact fun _ => .nil
    | letter _ ih => exact fun all => .letter (ih (List.forall_mem_cons.1 all).2)
    | rule known _ _ inner outer =>
      simp only [List.forall_mem_cons, Symbol.within.eq_2, Nat.blt_eq]
      exact fun ⟨inside, all⟩ =>
        .rule (bodies inside ▸ List.mem_map_of_mem known) (inner (stays inside known)) (outer all)
  have back {s' w} (d : Derives G s' w) : ∀ s : List Symbol, s' = s.map (·.shift offset) →
      (∀ X ∈ s, X.within H.length = true) → Derives H s w := by
    induction d with
    | nil => intro s; cases s <;> simp
    | letter _ ih =>
      rintro (_ | ⟨_ | _, s⟩) e all <;> cases e
      exact .letter (ih s rfl (List.forall_mem_cons.1 all).2)
    | rule known _ _ inner outer =>
      rintro (_ | ⟨_ | A, s⟩) e all <;> cases e
      simp only [List.forall_mem_cons, Symbol.within.eq_2, Nat.blt_eq] at all
      obtain ⟨body, own, rfl⟩ := List.mem_map.1 (bodies all.1 ▸ known)
      exact .rule own (inner body rfl (stays all.1 own)) (outer s rfl all.2)
  have start : ∀ X ∈ [Symbol.n 0], X.within H.length = true := by simpa [Symbol.within]
  exact same ▸ equal.eq fun _ => ⟨fun d => by simpa [Symbol.shift] using into d start,
    fun d => back d _ (by simp [Symbol.shift]) start⟩

theorem words_eq (G A list) (rules : G.getD A [] = list.map (·.map .t)) :
    words list = Derives G [.n A] :=
  equal.eq fun w => by
    rw [derives_one, rules]
    exact ⟨fun listed => ⟨_, List.mem_map_of_mem listed, derives_letters.2 rfl⟩,
        fun ⟨_, known, d⟩ => by
      obtain ⟨u, listed, rfl⟩ := List.mem_map.1 known
      exact derives_letters.1 d ▸ listed⟩

theorem union_eq (A) {B C} (left : L = Derives G [.n B]) (right : M = Derives G [.n C])
    (rules : G.getD A [] = [[.n B], [.n C]]) : union L M = Derives G [.n A] :=
  equal.eq fun w => by rw [derives_one, rules, left, right]; simp [union]

theorem concat_eq (A) {B C} (left : L = Derives G [.n B]) (right : M = Derives G [.n C])
    (rules : G.getD A [] = [[.n B, .n C]]) : concat L M = Derives G [.n A] :=
  equal.eq fun w => by
    rw [derives_one, rules, left, right]
    simp only [List.mem_singleton, exists_eq_left]
    exact ⟨fun ⟨_, _, e, u, v⟩ => e ▸ u.append v, Derives.split (s := [_])⟩

theorem star_eq (A) {B} (inner : L = Derives G [.n B])
    (rules : G.getD A [] = [[], [.n B, .n A]]) : star L = Derives G [.n A] := by
  subst inner
  refine equal.eq fun w => ⟨?_, fun d => ?_⟩
  · rintro ⟨us, rfl, all⟩
    induction us with
    | nil => exact derives_one.2 ⟨[], rules ▸ .head _, .nil⟩
    | cons u us ih =>
      rw [List.forall_mem_cons] at all
      exact derives_one.2 ⟨_, rules ▸ .tail _ (.head _), all.1.append (ih all.2)⟩
  · suffices ∀ {s w}, Derives G s w → s = [] ∨ s = [.n A] ∨ s = [.n B, .n A] →
        star (Derives G [.n B]) w from this d (by simp)
    intro s w d
    induction d with
    | nil => exact fun _ => ⟨[], rfl, nofun⟩
    | letter => simp
    | rule known body rest inner outer =>
      rintro (e | e | e) <;> cases e
      · cases rest
        rw [rules] at known
        simpa using inner (by simp at known; rcases known with rfl | rfl <;> simp)
      · obtain ⟨us, rfl, all⟩ := outer (by simp)
        exact ⟨_ :: us, rfl, List.forall_mem_cons.2 ⟨derives_one.2 ⟨_, known, body⟩, all⟩⟩

def mirrored (G : Grammar) : Grammar := G.map (·.map List.reverse)

theorem Derives.mirror {s w} (d : Derives G s w) : Derives (mirrored G) s.reverse w.reverse := by
  induction d with
  | nil => exact .nil
  | letter _ ih => simpa using ih.append (.letter .nil)
  | @rule A _ _ _ _ known _ _ inner outer =>
    simp only [List.reverse_cons, List.reverse_append]
    refine outer.append (derives_one.2 ⟨_, ?_, inner⟩)
    cases found : G[A]? <;> simp_all [mirrored]

theorem reverse_eq (G) (same : L = grammar H) (ok : mirrored H = G ∧ mirrored G = H) :
    reverse L = grammar G :=
  same ▸ equal.eq fun w => ⟨fun d => by simpa [ok.1, grammar] using d.mirror,
    fun d => by simpa [ok.2, grammar, reverse] using d.mirror⟩

def Symbol.image (f : Nat → Word) : Symbol → List Symbol
  | .t a => (f a).map .t
  | .n A => [.n A]

theorem image_eq (G) {pairs} (same : L = grammar H)
    (ok : G = H.map (·.map (·.flatMap (·.image fun a => (pairs.lookup a).getD [])))) :
    image L pairs = grammar G := by
  unfold image
  generalize (fun a => (pairs.lookup a).getD []) = f at ok
  have bodies (A) : G.getD A [] = (H.getD A []).map (·.flatMap (·.image f)) := by
    cases found : H[A]? <;> simp [ok, found]
  have into {s u} (d : Derives H s u) : Derives G (s.flatMap (·.image f)) (u.flatMap f) := by
    induction d with
    | nil => exact .nil
    | letter _ ih => exact (derives_letters.2 rfl).append ih
    | rule known _ _ inner outer =>
      rw [List.flatMap_append]; exact .rule (bodies _ ▸ List.mem_map_of_mem known) inner outer
  -- Letters with an empty image leave no trace in a form, so take the nonterminals in turn.
  let Traced (s : List Symbol) (w : Word) := ∃ u, Derives H s u ∧ w = u.flatMap f
  let Each : List Symbol → Language := List.foldr (init := (· = [])) fun X => concat fun w =>
    match X with | .t a => w = [a] | .n A => Traced [.n A] w
  have letters {rest} (u : Word) :
      ∀ {w}, Each (u.map .t ++ rest) w → ∃ v, w = u ++ v ∧ Each rest v := by
    induction u with
    | nil => exact fun each => ⟨_, rfl, each⟩
    | cons a u ih =>
      rintro _ ⟨_, _, rfl, rfl, each⟩
      exact (ih each).imp fun _ => And.imp_left (congrArg _)
  have traced (s : List Symbol) : ∀ {w}, Each (s.flatMap (·.image f)) w → Traced s w := by
    induction s with
    | nil => exact fun each => ⟨[], .nil, each⟩
    | cons X s ih =>
      intro w each
      cases X with
      | t a =>
        obtain ⟨_, rfl, later⟩ := letters _ each
        obtain ⟨u, d, rfl⟩ := ih later
        exact ⟨_, .letter d, rfl⟩
      | n A =>
        obtain ⟨_, _, rfl, ⟨u, first, rfl⟩, each⟩ := each
        obtain ⟨v, rest, rfl⟩ := ih each
        exact ⟨_, first.append rest, List.flatMap_append.symm⟩
  have back {s w} (d : Derives G s w) : Each s w := by
    induction d with
    | nil => rfl
    | letter _ ih => exact ⟨[_], _, rfl, rfl, ih⟩
    | rule known _ _ inner outer =>
      obtain ⟨body, own, rfl⟩ := List.mem_map.1 (bodies _ ▸ known)
      obtain ⟨u, d, spelt⟩ := traced body inner
      exact ⟨_, _, rfl, ⟨u, derives_one.2 ⟨_, own, d⟩, spelt⟩, outer⟩
  exact same ▸ equal.eq fun _ =>
    ⟨fun ⟨_, d, spelt⟩ => spelt ▸ into d, fun d => traced [.n 0] (back d)⟩
end
