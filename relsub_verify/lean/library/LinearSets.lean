import Basics
/-! ### Linear sets: a base plus any sum of periods -/

abbrev Point := Nat → Nat
/-- A point as data. Entries that are not listed are 0. -/
abbrev Vec := List Nat

def entry (v : Vec) : Point := fun i => v.getD i 0

@[simp] theorem entry_nil {i} : entry [] i = 0 := rfl
@[simp] theorem entry_zero {x v} : entry (x :: v) 0 = x := rfl
@[simp] theorem entry_succ {x v i} : entry (x :: v) (i + 1) = entry v i := rfl

noncomputable def plus (u : Vec) : Vec → Vec :=
  List.rec id (fun x u rest v => List.casesOn v (x :: u) fun y v => Nat.add x y :: rest v) u

def times (n : Nat) (v : Vec) : Vec := v.map (Nat.mul n)

noncomputable def atMost (u : Vec) : Vec → Bool :=
  List.rec (fun _ => true) (fun x _ rest v => List.casesOn v (Nat.beq x 0 && rest [])
    fun y v => Bool.rec false (rest v) (Nat.ble x y)) u

@[simp] theorem entry_plus {u} : ∀ {v i}, entry (plus u v) i = entry u i + entry v i := by
  induction u with
  | nil => simp [plus]
  | cons x u ih => rintro (_ | ⟨y, v⟩) (_ | i) <;> first | rfl | exact ih

@[simp] theorem entry_times {n v i} : entry (times n v) i = n * entry v i := by
  simp only [entry, times, List.getD_eq_getElem?_getD, List.getElem?_map]; cases v[i]? <;> rfl

theorem atMost_sound {u} : ∀ {v}, atMost u v = true → ∀ i, entry u i ≤ entry v i := by
  induction u with
  | nil => simp
  | cons x u ih =>
    rintro (_ | ⟨y, v⟩) ok i
    · have ⟨zero, rest⟩ := Bool.and_eq_true_iff.1 ok
      cases i
      · exact Nat.le_of_eq (Nat.eq_of_beq_eq_true zero)
      · exact ih rest _
    · change Bool.rec (motive := fun _ => Bool) false (atMost u v) (Nat.ble x y) = true at ok
      cases less : Nat.ble x y <;> rw [less] at ok
      · cases ok
      · cases i
        · exact Nat.le_of_ble_eq_true less
        · exact ih ok _

theorem entry_eq {u v} (up : atMost u v = true) (down : atMost v u = true) : entry u = entry v :=
  funext fun i => Nat.le_antisymm (atMost_sound up i) (atMost_sound down i)

def Point.add (v : Point) (p : Vec) : Point := fun i => v i + entry p i

theorem Point.add_eq {v : Point} {p} : v.add p = fun i => v i + entry p i := rfl

/-- The sum of the periods, each taken as often as `c` says. -/
def blend : List Vec → Point → Point
  | [], _, _ => 0
  | p :: periods, c, i => c 0 * entry p i + blend periods (fun k => c (k + 1)) i

theorem blend_add {periods i} : ∀ {c d : Point},
    blend periods (fun k => c k + d k) i = blend periods c i + blend periods d i := by
  induction periods with
  | nil => exact rfl
  | cons _ _ ih => intro c d; simp only [blend, Nat.add_mul, ih]; omega

theorem blend_set {periods : List Vec} {i n q} : ∀ {k} (c : Point), k < periods.length →
    blend (periods.set k q) (fun j => if j = k then n else c j) i + c k * entry
        (periods.getD k []) i
      = blend periods c i + n * entry q i := by
  induction periods with
  | nil => nofun
  | cons p periods ih =>
    rintro (_ | k) c inside
    · simp [blend]; omega
    · have := ih (k := k) (fun j => c (j + 1)) (by simpa using inside)
      simp [blend] at this ⊢; omega

theorem blend_change {periods : List Vec} {i n k} (c : Point) (inside : k < periods.length) :
    blend periods (fun j => if j = k then n else c j) i + c k * entry (periods.getD k []) i
      = blend periods c i + n * entry (periods.getD k []) i := by
  simpa [inside] using blend_set (q := periods.getD k []) c inside

structure Linear where
  base : Vec
  periods : List Vec

namespace Linear
def Has (S : Linear) (v : Point) : Prop := ∃ c, ∀ i, v i = entry S.base i + blend S.periods c i

theorem has_base (S : Linear) : S.Has (entry S.base) :=
  ⟨fun _ => 0, fun i => by
    have := @blend_add S.periods i (fun _ => 0) (fun _ => 0)
    simp at this; omega⟩

theorem Has.step {S : Linear} {v p} (has : S.Has v) (known : p ∈ S.periods) : S.Has (v.add p) := by
  obtain ⟨c, sum⟩ := has
  obtain ⟨k, inside, rfl⟩ := List.getElem_of_mem known
  refine ⟨fun j => if j = k then c k + 1 else c j, fun i => ?_⟩
  have := blend_change (i := i) (n := c k + 1) c inside
  simp [inside, Nat.add_mul] at this
  simp only [Point.add, sum i]; omega

theorem Has.induct {S : Linear} {v} {claim : Point → Prop} (has : S.Has v)
    (base : claim (entry S.base))
    (step : ∀ v, ∀ p ∈ S.periods, claim v → claim (v.add p)) : claim v := by
  obtain ⟨c, sum⟩ := has
  obtain rfl := funext sum
  clear sum
  generalize entry S.base = start at base
  generalize S.periods = periods at step
  induction periods generalizing start c with
  | nil => exact base
  | cons p periods ih =>
    have repeated (n : Nat) : claim fun i => start i + n * entry p i := by
      induction n with
      | zero => simpa
      | succ n earlier =>
        simpa [Point.add_eq, Nat.add_mul, Nat.add_assoc] using step _ p (.head _) earlier
    simpa [blend, Nat.add_assoc] using ih _ _ (repeated (c 0)) fun v p known =>
      step v p (.tail _ known)

/-- Periods added to `start` give `goal`. `fuel` bounds how often each is tried. -/
noncomputable def reaches (goal : Vec) (fuel : Nat) (periods : List Vec) : Vec → Bool :=
  List.rec (atMost goal) (fun p _ others => Nat.rec (fun _ => false)
    (fun _ again start => others start || atMost (plus start p) goal && again (plus start p)) fuel)
      periods

theorem reaches_sound {goal fuel} {claim : Point → Prop} {periods}
    (step : ∀ v, ∀ p ∈ periods, claim v → claim (v.add p)) : ∀ {start}, atMost start goal = true →
    reaches goal fuel periods start = true → claim (entry start) → claim (entry goal) := by
  induction periods with
  | nil => intro _ up down; exact entry_eq up down ▸ id
  | cons p periods ih =>
    simp only [reaches]
    generalize known : List.rec (motive := fun _ => Vec → Bool) _ _ periods = others
    replace ih := @ih fun v p known => step v p (.tail _ known)
    rw [reaches, known] at ih
    clear known
    induction fuel with
    | zero => nofun
    | succ _ again =>
      intro start up ok holds
      simp only [Bool.or_eq_true, Bool.and_eq_true] at ok
      rcases ok with done | ⟨up, more⟩
      · exact ih up done holds
      · exact again up more (funext (@entry_plus start p) ▸ step _ p (.head _) holds)

noncomputable def within (S T : Linear) : Bool :=
  atMost T.base S.base && reaches S.base (S.base.sum + 1) T.periods T.base &&
    every S.periods fun p => reaches p (p.sum + 1) T.periods []

theorem within_sound {S T : Linear} {v} (ok : S.within T = true) (has : S.Has v) : T.Has v := by
  simp only [within, Bool.and_eq_true, every_iff] at ok
  refine has.induct (reaches_sound (fun _ _ known has => has.step known) ok.1.1 ok.1.2 T.has_base)
    ?_
  intro v p known has
  refine reaches_sound (claim := fun d => T.Has fun i => v i + d i) ?_ rfl (ok.2 p known) has
  intro d q known has
  simpa [Point.add_eq, Nat.add_assoc] using has.step known

noncomputable def add (S T : Linear) : Linear := ⟨plus S.base T.base, S.periods ++ T.periods⟩

theorem has_add {S T : Linear} {v} :
    (S.add T).Has v ↔ ∃ x y, S.Has x ∧ T.Has y ∧ v = fun i => x i + y i := by
  constructor
  · refine fun has => has.induct (claim :=
      fun v => ∃ x y, S.Has x ∧ T.Has y ∧ v = fun i => x i + y i)
      ⟨_, _, S.has_base, T.has_base, funext fun _ => entry_plus⟩ ?_
    rintro _ p known ⟨x, y, left, right, rfl⟩
    rcases List.mem_append.1 known with known | known
    · exact ⟨_, _, left.step known, right, funext fun i => by simp only [Point.add]; omega⟩
    · exact ⟨_, _, left, right.step known, funext fun i => by simp only [Point.add]; omega⟩
  · rintro ⟨x, y, left, right, rfl⟩
    refine left.induct (claim := fun x => (S.add T).Has fun i => x i + y i)
      (right.induct (claim := fun y => (S.add T).Has fun i => entry S.base i + y i)
        (funext (@entry_plus S.base T.base) ▸ (S.add T).has_base) ?_) ?_ <;> intro _ p known has
    · exact cast (congrArg _ (funext fun i => by simp only [Point.add]; omega))
        (has.step (List.mem_append_right _ known))
    · exact cast (congrArg _ (funext fun i => by simp only [Point.add]; omega))
        (has.step (List.mem_append_left _ known))

def period (S : Linear) (k : Nat) : Vec := S.periods.getD k []

/-- Period `k` is taken `n` times, and period `changed` gives way to `new`, or to nothing. -/
noncomputable def part (S : Linear) (k n changed : Nat) (new : Vec := []) : Linear :=
  ⟨plus S.base (times n (S.period k)), (S.periods.set changed new).filter (!·.isEmpty)⟩

theorem has_part {S : Linear} {v k n changed new} (c : Point) (turns : Nat)
    (inside : changed < S.periods.length)
    (sum : ∀ i, v i + c changed * entry (S.period changed) i =
      entry S.base i + n * entry (S.period k) i + blend S.periods c i + turns * entry new i) :
    (S.part k n changed new).Has v := by
  have has : Has ⟨(S.part k n changed new).base, S.periods.set changed new⟩ v :=
    ⟨fun j => if j = changed then turns else c j, fun i => by
      have := blend_set (i := i) (n := turns) (q := new) c inside
      have := sum i
      simp only [part, period, entry_plus, entry_times] at *; omega⟩
  refine has.induct (S.part k n changed new).has_base ?_
  rintro v (_ | ⟨x, p⟩) known has
  · exact has
  · exact has.step (List.mem_filter.2 ⟨known, rfl⟩)

noncomputable def total : List Vec → Vec → Vec
  | p :: periods, n :: counts => plus (times n p) (total periods counts)
  | _, _ => []

theorem entry_total {periods i} :
    ∀ {counts}, entry (total periods counts) i = blend periods (entry counts) i := by
  induction periods with
  | nil => exact rfl
  | cons p periods ih =>
    rintro (_ | ⟨n, counts⟩)
    · simpa [blend, total, show entry [] = fun _ => 0 from rfl] using @ih []
    · simp [total, blend, ih]
end Linear
