import Basics
/-! ### Inclusion by induction on the length of words -/

/-- The words of a form in which every symbol takes at least one letter. -/
def Fills (G : Grammar) : List Symbol → Language
  | [] => (· = [])
  | X :: form => concat (fun u => u ≠ [] ∧ Derives G [X] u) (Fills G form)

theorem fills_append {G s s'} : ∀ {w}, Fills G (s ++ s') w ↔ concat (Fills G s) (Fills G s') w := by
  induction s with
  | nil => exact ⟨fun fills => ⟨[], _, rfl, rfl, fills⟩, by
    rintro ⟨_, _, rfl, rfl, fills⟩; exact fills⟩
  | cons X s ih =>
    intro w
    constructor
    · rintro ⟨u, _, rfl, first, rest⟩
      obtain ⟨v, z, rfl, left, right⟩ := ih.1 rest
      exact ⟨u ++ v, z, by simp, ⟨u, v, rfl, first, left⟩, right⟩
    · rintro ⟨_, z, rfl, ⟨u, v, rfl, first, left⟩, right⟩
      exact ⟨u, v ++ z, by simp, first, ih.2 ⟨v, z, rfl, left, right⟩⟩

theorem fills_one {G X w} : Fills G [X] w ↔ w ≠ [] ∧ Derives G [X] w :=
  ⟨by rintro ⟨u, _, rfl, first, rfl⟩; simpa using first, fun first => ⟨w, [], by simp, first, rfl⟩⟩

theorem Fills.empty_iff {G form w} (fills : Fills G form w) : w = [] ↔ form = [] := by
  cases form with
  | nil => simpa [Fills] using fills
  | cons => obtain ⟨_, _, rfl, first, _⟩ := fills; simp [first.1]

theorem Fills.cut {G form w} (start size) (fills : Fills G form w) : ∃ u v z, w = u ++ (v ++ z) ∧
    Fills G (form.take start) u ∧ Fills G ((form.drop start).take size) v ∧
    Fills G ((form.drop start).drop size) z := by
  rw [← form.take_append_drop start, ← (form.drop start).take_append_drop size] at fills
  obtain ⟨u, _, rfl, left, rest⟩ := fills_append.1 fills
  obtain ⟨v, z, rfl, middle, right⟩ := fills_append.1 rest
  exact ⟨u, v, z, rfl, left, middle, right⟩

theorem Fills.join {G s middle s' u v z} (left : Fills G s u) (inner : Fills G middle v)
    (right : Fills G s' z) : Fills G (s ++ (middle ++ s')) (u ++ (v ++ z)) :=
  fills_append.2 ⟨_, _, rfl, left, fills_append.2 ⟨_, _, rfl, inner, right⟩⟩

/-- Why a factor may give way to a nonterminal: one of its bodies, or a lemma. -/
inductive Ground | body (number : Nat) | lemma (number : Nat)

structure Rewrite where
  (start size into : Nat)
  ground : Ground

/-- The form's words are words of `within`, by cases on what its symbol at `split` derives. -/
structure Lemma where
  rank : Nat
  form : List Symbol
  (within split : Nat)
  cycle : List Nat
  cases : List (List Symbol × List Rewrite)

/-- `nullable` lists each nonterminal before those that make it so. -/
structure Induction where
  G : Grammar
  nullable : List Nat
  live : Nat
  lemmas : Store Lemma

def Symbol.among (list : List Nat) : Symbol → Bool
  | .t _ => false
  | .n A => list.contains A

def vanish (G : Grammar) : List Nat → Bool
  | [] => true
  | A :: later => (G.getD A []).any (·.all (·.among later)) && vanish G later

theorem vanish_sound {G list} (ok : vanish G list = true) :
    ∀ X : Symbol, X.among list = true → Derives G [X] [] := by
  induction list with
  | nil => intro X; cases X <;> simp [Symbol.among]
  | cons A later ih =>
    simp only [vanish, Bool.and_eq_true, List.any_eq_true, List.all_eq_true] at ok
    obtain ⟨⟨body, known, all⟩, rest⟩ := ok
    rintro (_ | B) listed <;> simp [Symbol.among] at listed
    rcases listed with rfl | listed
    · refine derives_one.2 ⟨body, known, ?_⟩
      clear known
      induction body with
      | nil => exact .nil
      | cons X body tail =>
        rw [List.forall_mem_cons] at all
        exact (ih rest X all.1).append (tail all.2)
    · exact ih rest _ (by simpa [Symbol.among])

namespace Induction
variable (I : Induction)

def isLive : Symbol → Bool
  | .t _ => true
  | .n A => bit I.live A

/-- The body with any of its nullable symbols left out, if the others are live. -/
def alternatives : List Symbol → List (List Symbol)
  | [] => [[]]
  | X :: body => (bif I.isLive X then (alternatives body).map (X :: ·) else []) ++
      bif X.among I.nullable then alternatives body else []

theorem mem_alternatives {X body form} : form ∈ I.alternatives (X :: body) ↔
    (I.isLive X = true ∧ ∃ rest ∈ I.alternatives body, X :: rest = form) ∨
    X.among I.nullable = true ∧ form ∈ I.alternatives body := by
  rw [alternatives]; cases I.isLive X <;> cases X.among I.nullable <;> simp

/-- No nonterminal is missing from `nullable` or from `live`. -/
noncomputable def closed : Bool :=
  every I.G.zipIdx fun (bodies, A) => every bodies fun body =>
    (I.nullable.contains A || !body.all (·.among I.nullable)) &&
    (bit I.live A || every (I.alternatives body) List.isEmpty)

noncomputable def exhausts (cycle : List Nat) (cases : List (List Symbol)) : Bool :=
  every cycle fun A => every (I.G.getD A []) fun body => every (I.alternatives body) fun
    | [] => true
    | form => cases.contains form || form.tail.isEmpty && form.all (·.among cycle)

/-- A word fills an alternative of its form, and some case if that is one member of the cycle. -/
theorem by_cases {cycle cases form w} (closed : I.closed = true)
    (ok : I.exhausts cycle cases = true)
    (derived : Derives I.G form w) : ∃ kept ∈ I.alternatives form, Fills I.G kept w ∧
    ∀ A ∈ cycle, kept = [.n A] → ∃ case ∈ cases, Fills I.G case w := by
  induction derived with
  | nil => exact ⟨[], .head _, rfl, nofun⟩
  | @letter a _ w _ ih =>
    obtain ⟨kept, listed, fills, _⟩ := ih
    exact ⟨.t a :: kept, I.mem_alternatives.2 (.inl ⟨rfl, _, listed, rfl⟩),
      ⟨[a], w, rfl, ⟨by simp, .letter .nil⟩, fills⟩, by simp⟩
  | @rule A body _ u v known derived _ inner outer =>
    obtain ⟨part, own, filled, deeper⟩ := inner
    obtain ⟨kept, listed, fills, later⟩ := outer
    have facts := every_iff.1 (every_iff.1 closed _ (mem_zipIdx_of_body known)) _ known
    simp only [Bool.and_eq_true, Bool.or_eq_true, every_iff, List.isEmpty_iff] at facts
    by_cases short : u = []
    · have all : body.all (·.among I.nullable) = true := by
        rw [filled.empty_iff.1 short] at own
        clear known derived facts
        induction body with
        | nil => rfl
        | cons _ _ ih =>
          simp [mem_alternatives] at own
          simp only [List.all_cons, own.1, ih own.2]; rfl
      subst short
      exact ⟨kept, I.mem_alternatives.2
          (.inr ⟨facts.1.resolve_right (by simp only [all]; decide), listed⟩),
        fills, later⟩
    · have long := mt filled.empty_iff.2 short
      refine ⟨.n A :: kept, I.mem_alternatives.2 (.inl ⟨?_, _, listed, rfl⟩),
        ⟨u, v, rfl, ⟨short, derives_one.2 ⟨_, known, derived⟩⟩, fills⟩, fun _ looping alone => ?_⟩
      · exact facts.2.resolve_right fun all => long (all _ own)
      · cases alone; cases fills
        have covered := every_iff.1 (every_iff.1 (every_iff.1 ok _ looping) _ known) _ own
        rw [List.append_nil]
        obtain _ | ⟨X, tail⟩ := part
        · exact (long rfl).elim
        simp only [Bool.or_eq_true, Bool.and_eq_true, List.contains_iff_mem, List.tail_cons,
          List.isEmpty_iff] at covered
        rcases covered with case | ⟨rfl, unit⟩
        · exact ⟨_, case, filled⟩
        · cases X <;> simp [Symbol.among] at unit
          exact deeper _ unit rfl

/-- The factor is the body without some of its nullable symbols. -/
def shortens : List Symbol → List Symbol → Bool
  | [], factor => factor.isEmpty
  | X :: body, factor =>
    if factor.head? = some X then shortens body factor.tail else X.among I.nullable &&
      shortens body factor

theorem shortens_sound {body factor} (nullable : vanish I.G I.nullable = true) :
    I.shortens body factor = true → ∀ {w}, Fills I.G factor w → Derives I.G body w := by
  fun_induction I.shortens body factor with
  | case1 => simp; rintro rfl _ rfl; rfl
  | case2 X body factor first ih =>
    obtain _ | ⟨_, factor⟩ := factor <;> cases first
    rintro ok _ ⟨u, v, rfl, head, tail⟩
    exact head.2.append (ih ok tail)
  | case3 X _ _ _ ih =>
    rw [Bool.and_eq_true]
    exact fun ok _ fills => (vanish_sound nullable X ok.1).append (ih ok.2 fills)

/-- A lemma may be used if it has a lower rank, or on a proper factor, whose word is shorter. -/
noncomputable def allows (rank : Nat) (form : List Symbol) (step : Rewrite) : Bool :=
  let factor := (form.drop step.start).take step.size
  !factor.isEmpty && match step.ground with
  | .body i => (I.G.getD step.into [])[i]?.any (I.shortens · factor)
  | .lemma i => decide ((I.lemmas.get i).form = factor) &&
      Nat.beq (I.lemmas.get i).within step.into &&
    (Nat.blt (I.lemmas.get i).rank rank ||
      !((form.take step.start).isEmpty && ((form.drop step.start).drop step.size).isEmpty))

noncomputable def rewrites (rank goal : Nat) : List Rewrite → List Symbol → Bool
  | [], form => decide (form = [.n goal])
  | step :: steps, form => I.allows rank form step && rewrites rank goal steps
      (form.take step.start ++ ([.n step.into] ++ (form.drop step.start).drop step.size))

def Holds (lemma : Lemma) (w : Word) : Prop :=
  Fills I.G lemma.form w → Derives I.G [.n lemma.within] w

theorem rewrites_sound {rank goal steps w} (nullable : vanish I.G I.nullable = true)
    (earlier : ∀ i v, v.length < w.length ∨ v = w ∧ (I.lemmas.get i).rank < rank →
      I.Holds (I.lemmas.get i) v) :
    ∀ {form}, I.rewrites rank goal steps form = true → Fills I.G form w →
      Derives I.G [.n goal] w := by
  induction steps with
  | nil => intro _ ok fills; exact (fills_one.1 (of_decide_eq_true ok ▸ fills)).2
  | cons step steps ih =>
    intro form ok fills
    simp only [rewrites, allows, Bool.and_eq_true] at ok
    obtain ⟨⟨long, ground⟩, rest⟩ := ok
    obtain ⟨u, v, z, rfl, left, middle, right⟩ := fills.cut step.start step.size
    refine ih rest (left.join (fills_one.2 ⟨fun short => ?_, ?_⟩) right)
    · rw [middle.empty_iff.1 short] at long; cases long
    split at ground
    · obtain ⟨body, found, fits⟩ := (Option.any_eq_true _ _).1 ground
      exact derives_one.2 ⟨body, List.mem_of_getElem? found, I.shortens_sound nullable fits middle⟩
    · simp only [Bool.and_eq_true, decide_eq_true_eq, Nat.beq_eq, Bool.or_eq_true, Nat.blt_eq,
        Bool.not_eq_true', Bool.and_eq_false_iff, List.isEmpty_eq_false_iff, ne_eq,
        ← left.empty_iff, ← right.empty_iff] at ground
      refine ground.1.2 ▸ earlier _ v ?_ (ground.1.1 ▸ middle)
      have := ground.2
      cases u <;> cases z <;> simp at this ⊢ <;> omega

noncomputable def proves (lemma : Lemma) : Bool :=
  decide ((lemma.form.drop lemma.split).take 1 = [.n (lemma.cycle.headD 0)]) &&
  lemma.cycle.contains (lemma.cycle.headD 0) && I.exhausts lemma.cycle (lemma.cases.map (·.1)) &&
  every lemma.cases fun (body, steps) => I.rewrites lemma.rank lemma.within steps
    (lemma.form.take lemma.split ++ (body ++ (lemma.form.drop lemma.split).drop 1))

theorem sound {L M inner outer} (left : L = Derives I.G [.n inner])
    (right : M = Derives I.G [.n outer])
    (rank : Nat) (steps : List Rewrite)
    (ok : (vanish I.G I.nullable && I.closed && every I.lemmas.entries I.proves &&
      (!I.nullable.contains inner || I.nullable.contains outer) &&
      (!bit I.live inner || I.rewrites rank outer steps [.n inner])) = true) : subset L M := by
  simp only [Bool.and_eq_true, every_iff, proves, decide_eq_true_eq, List.contains_iff_mem] at ok
  obtain ⟨⟨⟨⟨nullable, closed⟩, proved⟩, empty⟩, conclusion⟩ := ok
  have all (size) : ∀ rank i w, w.length = size → (I.lemmas.get i).rank = rank →
      I.Holds (I.lemmas.get i) w := by
    induction size using Nat.strongRecOn with | _ size shorter =>
    intro rank
    induction rank using Nat.strongRecOn with | _ rank lower =>
    rintro i w rfl rfl fills
    obtain ⟨⟨⟨place, first⟩, exhausted⟩, cases⟩ := proved _ (I.lemmas.get_mem i)
    obtain ⟨u, v, z, whole, left, middle, right⟩ := fills.cut (I.lemmas.get i).split 1
    obtain ⟨long, derived⟩ := fills_one.1 (place ▸ middle)
    obtain ⟨kept, listed, filled, found⟩ := I.by_cases closed exhausted derived
    obtain ⟨_, among, inner⟩ := found _ first (by
      have := mt filled.empty_iff.2 long
      simp only [mem_alternatives] at listed; simp only [alternatives] at listed; grind only
        [List.mem_singleton])
    obtain ⟨case, known, rfl⟩ := List.mem_map.1 among
    refine I.rewrites_sound nullable ?_ (cases case known) (whole ▸ left.join inner right)
    rintro j v (less | ⟨rfl, less⟩)
    · exact shorter _ less _ j v rfl rfl
    · exact lower _ less j v rfl rfl
  subst left right
  intro w derived
  obtain ⟨kept, listed, fills, _⟩ := I.by_cases (cycle := []) (cases := []) closed rfl derived
  rcases I.mem_alternatives.1 listed with ⟨live, _, rest, rfl⟩ | ⟨vanishes, rest⟩ <;>
    obtain rfl := List.mem_singleton.1 rest
  · rw [show bit I.live inner = true from live] at conclusion
    exact I.rewrites_sound nullable (fun i v _ => all _ _ i v rfl rfl) conclusion fills
  · rw [show I.nullable.contains inner = true from vanishes] at empty
    exact fills ▸ vanish_sound nullable _ empty
end Induction
