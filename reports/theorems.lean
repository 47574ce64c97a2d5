/-! Claims about formal languages, exported by relsub_verify for Lean 4.33.0.
Check this file with `lean FILE`. It imports nothing. -/

/-! ## Definitions: with the statements, all that a reader has to trust -/

abbrev Word := List Nat  -- letters are numbered, and each claim says how
abbrev Language := Word → Prop
abbrev Relation := Word → Word → Prop

inductive Symbol | t (letter : Nat) | n (nonterminal : Nat)
abbrev Grammar := List (List (List Symbol))  -- entry A lists the bodies of nonterminal A

inductive Derives (G : Grammar) : List Symbol → Word → Prop
  | nil : Derives G [] []
  | letter {a rest w} : Derives G rest w → Derives G (.t a :: rest) (a :: w)
  | rule {A body rest u v} : body ∈ G.getD A [] → Derives G body u → Derives G rest v →
      Derives G (.n A :: rest) (u ++ v)

def grammar (G : Grammar) : Language := Derives G [.n 0]
def words (list : List Word) : Language := fun w => w ∈ list
def union (L M : Language) : Language := fun w => L w ∨ M w
def intersection (L M : Language) : Language := fun w => L w ∧ M w
def difference (L M : Language) : Language := fun w => L w ∧ ¬ M w
def concat (L M : Language) : Language := fun w => ∃ u v, w = u ++ v ∧ L u ∧ M v
def star (L : Language) : Language := fun w => ∃ us : List Word, w = us.flatten ∧ ∀ u ∈ us, L u
def reverse (L : Language) : Language := fun w => L w.reverse
def image (L : Language) (pairs : List (Nat × Word)) : Language :=
  fun w => ∃ u, L u ∧ w = u.flatMap fun a => (pairs.lookup a).getD []
def subset (L M : Language) : Prop := ∀ w, L w → M w
def equal (L M : Language) : Prop := ∀ w, L w ↔ M w

/-- `powers [(u, i), (v, j)]` is the word uⁱvʲ. -/
def powers (blocks : List (Word × Int)) : Word :=
  blocks.flatMap fun block => (List.replicate block.2.toNat block.1).flatten

def sameBy {α : Type} (f : Word → α) : Relation := fun x y => f x = f y
def trivialRelation : Relation := fun _ _ => True
def window (k l : Nat) : Relation := fun x y => x = y ∨
  k + l ≤ x.length ∧ k + l ≤ y.length ∧ x.take k = y.take k ∧ x.reverse.take l = y.reverse.take l
def framed (k l : Nat) : Relation := fun x y =>  -- the factors uxv and uyv of k,l-substitutability
  ∃ u x' y' v : Word, u.length = k ∧ v.length = l ∧ x = u ++ x' ++ v ∧ y = u ++ y' ++ v
def count (a d : Nat) : Relation := sameBy fun w => min (w.count a) (d + 1)
def modulo (a m : Nat) : Relation := sameBy fun w => w.count a % m
def length (m : Nat) : Relation := sameBy fun w => w.length % m
def table (rows : List (List Nat)) (images : List (Nat × Nat)) : Relation :=
  sameBy (List.foldl (fun x a => (rows.getD x []).getD ((images.lookup a).getD 0) 0) 0)
def syntactic (L : Language) : Relation := fun x y => ∀ u v, L (u ++ x ++ v) ↔ L (u ++ y ++ v)
def product (r s : Relation) : Relation := fun x y => r x y ∧ s x y

/-- Related factors that share one context share all. The empty factor counts only if `empty`. -/
def substitutable (L : Language) (r : Relation) (empty : Bool) : Prop :=
  ∀ x y, empty ∨ x ≠ [] ∧ y ≠ [] → r x y →
    ∀ u v, L (u ++ x ++ v) → L (u ++ y ++ v) → syntactic L x y

/-- No morphism `h` onto a finite monoid makes the language substitutable. -/
def noTyping (L : Language) : Prop :=
  ∀ (size : Nat) (times : Fin size → Fin size → Fin size) (h : Word → Fin size),
    (∀ x y, h (x ++ y) = times (h x) (h y)) → ¬ substitutable L (sameBy h) (empty := false)

def regular (L : Language) : Prop :=
  ∃ (size : Nat) (next : Fin size → Nat → Fin size) (start : Fin size) (final : Fin size → Prop),
    ∀ w, L w ↔ final (w.foldl next start)

/-! ## Checkers, each proved sound. Nothing from here to the claims has to be trusted. -/

/-! ### Loops, tables and derivations

The kernel runs a recursor several times faster than compiled recursion, so inner loops use them.
-/

noncomputable def every {α : Type} (list : List α) (test : α → Bool) : Bool :=
  List.rec true (fun x _ rest => Bool.rec false rest (test x)) list

@[simp] theorem every_iff {α : Type} {list : List α} {test} :
    every list test = true ↔ ∀ x ∈ list, test x = true := by
  induction list with
  | nil => simp [every]
  | cons x list ih =>
    show Bool.rec (motive := fun _ => Bool) false (every list test) (test x) = true ↔ _
    cases h : test x <;> simp [h, ih]

noncomputable def below (bound : Nat) (test : Nat → Bool) : Bool :=
  Nat.rec true (fun i rest => Bool.rec false rest (test i)) bound

@[simp] theorem below_iff {bound test} : below bound test = true ↔ ∀ i < bound, test i = true := by
  induction bound with
  | zero => exact ⟨nofun, fun _ => rfl⟩
  | succ i ih =>
    show Bool.rec (motive := fun _ => Bool) false (below i test) (test i) = true ↔ _
    rw [Nat.forall_lt_succ_right]
    cases test i <;> simp [ih]

/-- Each entry passes the test with the hint at its place. -/
def hinted {α β : Type} (test : α → β → Bool) : List α → List β → Bool
  | [], _ => true
  | x :: list, hint :: hints => test x hint && hinted test list hints
  | _, [] => false

theorem hinted_sound {α β : Type} {test : α → β → Bool} {list hints} :
    hinted test list hints = true → ∀ x ∈ list, ∃ hint, test x hint = true := by
  fun_induction hinted test list hints with
  | case2 x _ hint _ ih => simpa using fun first rest => ⟨⟨hint, first⟩, ih rest⟩
  | _ => simp

def bit (mask i : Nat) : Bool := Nat.beq (Nat.land 1 (Nat.shiftRight mask i)) 1

@[simp] theorem bit_eq {mask i} : bit mask i = mask.testBit i := by
  rw [Bool.eq_iff_iff]; simp [bit, Nat.testBit]

/-- An array with quick access. Every number leads to some entry. -/
inductive Store (α : Type) | one (entry : α) | two (even odd : Store α)

noncomputable def Store.get {α} (store : Store α) : Nat → α :=
  Store.rec (fun entry _ => entry)
    (fun _ _ even odd i => Bool.rec (odd (Nat.div i 2)) (even (Nat.div i 2))
      (Nat.beq (Nat.mod i 2) 0))
    store

def Store.entries {α} : Store α → List α
  | one entry => [entry]
  | two even odd => even.entries ++ odd.entries

theorem Store.get_mem {α} (store : Store α) (i) : store.get i ∈ store.entries := by
  induction store generalizing i with
  | one => exact .head _
  | two even odd left right =>
    show Bool.rec (motive := fun _ => α) (odd.get _) (even.get _) _ ∈ even.entries ++ odd.entries
    cases Nat.beq (Nat.mod i 2) 0 <;> simp [left, right]

/-- An entry of a matrix that is packed into numbers, `each` entries of `bits` bits to a number. -/
noncomputable def packed (chunks : Store Nat) (bits each width row column : Nat) : Nat :=
  let i := Nat.add (Nat.mul row width) column
  Nat.mod (Nat.shiftRight (chunks.get (Nat.div i each)) (Nat.mul bits (Nat.mod i each)))
    (Nat.pow 2 bits)

deriving instance DecidableEq for Symbol

theorem mem_zipIdx_of_body {G : Grammar} {A body} (known : body ∈ G.getD A []) :
    (G.getD A [], A) ∈ G.zipIdx := by
  rw [List.mem_zipIdx_iff_getElem?]
  cases found : G[A]? <;> simp_all

section
variable {G : Grammar}

theorem Derives.append {s s' u v} (first : Derives G s u) (second : Derives G s' v) :
    Derives G (s ++ s') (u ++ v) := by
  induction first with
  | nil => exact second
  | letter _ ih => exact .letter ih
  | rule known body _ _ ih => rw [List.append_assoc]; exact .rule known body ih

theorem Derives.split {s s' w} (whole : Derives G (s ++ s') w) :
    ∃ u v, w = u ++ v ∧ Derives G s u ∧ Derives G s' v := by
  induction s generalizing w with
  | nil => exact ⟨[], w, rfl, .nil, whole⟩
  | cons _ s ih =>
    cases whole with
    | letter rest =>
      obtain ⟨u, v, rfl, left, right⟩ := ih rest
      exact ⟨_ :: u, v, rfl, .letter left, right⟩
    | rule known body rest =>
      obtain ⟨u, v, rfl, left, right⟩ := ih rest
      exact ⟨_ ++ u, v, by simp, .rule known body left, right⟩

@[simp] theorem derives_nil {w} : Derives G [] w ↔ w = [] :=
  ⟨fun d => by cases d; rfl, fun e => e ▸ .nil⟩

theorem derives_one {A w} : Derives G [.n A] w ↔ ∃ body ∈ G.getD A [], Derives G body w := by
  constructor
  · intro d
    cases d with | rule known body rest => cases rest; exact ⟨_, known, by simpa using body⟩
  · intro ⟨_, known, body⟩
    simpa using Derives.rule known body .nil

theorem derives_letters {u w : Word} : Derives G (u.map .t) w ↔ w = u := by
  induction u generalizing w with
  | nil => simp
  | cons a u ih =>
    exact ⟨fun | .letter rest => by rw [ih.1 rest], by rintro rfl; exact .letter (ih.2 rfl)⟩

theorem Derives.expand {A body rest w} (known : body ∈ G.getD A [])
    (d : Derives G (body ++ rest) w) : Derives G (.n A :: rest) w := by
  obtain ⟨u, v, rfl, left, right⟩ := d.split
  exact .rule known left right
end

theorem equal_of_subsets {L M} (left : subset L M) (right : subset M L) : equal L M :=
  fun w => ⟨left w, right w⟩

theorem equal.eq {L M} (same : equal L M) : L = M := funext fun w => propext (same w)

theorem inside_of {L M : Language} {w} (same : L = M) (known : M w) : L w := same ▸ known
theorem outside_of {L M : Language} {w} (same : L = M) (known : ¬ M w) : ¬ L w := same ▸ known

theorem respell (L : Language) {u w} (known : L u) (same : u = w) : L w := same ▸ known

theorem words_subset {w list} {L : Language} (first : L w) (rest : subset (words list) L) :
    subset (words (w :: list)) L :=
  List.forall_mem_cons.2 ⟨first, rest⟩

theorem subset.trans {L M N} (first : subset L M) (second : subset M N) : subset L N :=
  fun w inside => second w (first w inside)

theorem subset_of {L L' M M'} (left : L = L') (right : M = M') (known : subset L' M') :
    subset L M :=
  left ▸ right ▸ known

theorem not_substitutable {L : Language} {r : Relation} {empty : Bool} (x y u v u' v' : Word)
    (allowed : empty ∨ x ≠ [] ∧ y ≠ []) (related : r x y)
    (first : L (u ++ x ++ v)) (second : L (u ++ y ++ v))
    (third : L (u' ++ x ++ v')) (fourth : ¬ L (u' ++ y ++ v')) : ¬ substitutable L r empty :=
  fun all => fourth ((all x y allowed related u v first second u' v').1 third)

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

/-! ### Arithmetic on all of a linear set -/

inductive Term
  | number (n : Int) | var (k : Nat) | add (a b : Term) | sub (a b : Term)
  | scale (n : Int) (a : Term) | mod (a : Term) (m : Int)

namespace Term
def value (v : Point) : Term → Int
  | number n => n
  | var k => v k
  | add a b => a.value v + b.value v
  | sub a b => a.value v - b.value v
  | scale n a => n * a.value v
  | mod a m => a.value v % m

def start (a : Term) (S : Linear) : Int := a.value (entry S.base)
def slope (a : Term) (S : Linear) (p : Vec) : Int :=
  a.value (Point.add (entry S.base) p) - a.start S

/-- Each remainder is the same all over the set, so the term is linear there. -/
noncomputable def tame (S : Linear) : Term → Bool
  | number _ | var _ => true
  | add a b | sub a b => a.tame S && b.tame S
  | scale _ a => a.tame S
  | mod a m => a.tame S && every S.periods fun p => decide (a.slope S p % m = 0)

theorem value_step {a : Term} {S p} (ok : a.tame S = true) (known : p ∈ S.periods) (v : Point) :
    a.value (v.add p) = a.value v + a.slope S p := by
  induction a generalizing v with
  | number => simp [slope, start, value]
  | var => simp [slope, start, value, Point.add]; omega
  | add a b left right | sub a b left right =>
    have ⟨first, second⟩ := Bool.and_eq_true_iff.1 ok
    have := left first v; have := right second v
    simp only [slope, start, value] at *; omega
  | scale n a ih => simp only [slope, start, value, ih ok v, Int.mul_add, Int.mul_sub]
  | mod a m ih =>
    simp only [tame, Bool.and_eq_true, every_iff, decide_eq_true_eq] at ok
    have same (v : Point) : a.value (v.add p) % m = a.value v % m := by
      rw [ih ok.1, Int.add_emod, ok.2 p known]; simp
    simp [slope, start, value, same]

noncomputable def atLeast (a : Term) (least : Int) (S : Linear) : Bool :=
  decide (least ≤ a.start S) && a.tame S && every S.periods fun p => decide (0 ≤ a.slope S p)

theorem atLeast_sound {a : Term} {least S v} (has : S.Has v) (ok : a.atLeast least S = true) :
    least ≤ a.value v := by
  simp only [atLeast, Bool.and_eq_true, every_iff, decide_eq_true_eq] at ok
  refine has.induct (claim := (least ≤ a.value ·)) ok.1.1 fun v p known earlier => ?_
  have := value_step ok.1.2 known v; have := ok.2 p known; omega
end Term

inductive Condition
  | le (a b : Term) | lt (a b : Term) | eq (a b : Term)
  | not (c : Condition) | and (c d : Condition) | or (c d : Condition)

namespace Condition
def Holds (v : Point) : Condition → Prop
  | le a b => a.value v ≤ b.value v
  | lt a b => a.value v < b.value v
  | eq a b => a.value v = b.value v
  | not c => ¬ c.Holds v
  | and c d => c.Holds v ∧ d.Holds v
  | or c d => c.Holds v ∨ d.Holds v

/-- The condition has this truth value all over the set. -/
noncomputable def always (S : Linear) : Condition → Bool → Bool
  | le a b, true => (b.sub a).atLeast 0 S
  | le a b, false => (a.sub b).atLeast 1 S
  | lt a b, true => (b.sub a).atLeast 1 S
  | lt a b, false => (a.sub b).atLeast 0 S
  | eq a b, true => (a.sub b).atLeast 0 S && (b.sub a).atLeast 0 S
  | eq a b, false => (a.sub b).atLeast 1 S || (b.sub a).atLeast 1 S
  | not c, truth => c.always S !truth
  | and c d, true => c.always S true && d.always S true
  | and c d, false => c.always S false || d.always S false
  | or c d, true => c.always S true || d.always S true
  | or c d, false => c.always S false && d.always S false

theorem always_sound {S : Linear} {v c truth} (has : S.Has v) :
    always S c truth = true → (c.Holds v ↔ truth = true) := by
  have bound (a b : Term) (least) :
      (a.sub b).atLeast least S = true → least ≤ a.value v - b.value v :=
    Term.atLeast_sound has
  fun_induction always S c truth <;> grind [Holds]
end Condition

/-- The values of some terms on a set, if they are natural numbers there. -/
noncomputable def Linear.image (S : Linear) (terms : List Term) (test : Linear → Bool) : Bool :=
  every terms (·.atLeast 0 S) && test
    ⟨terms.map (·.start S |>.toNat), S.periods.map fun p => terms.map (·.slope S p |>.toNat)⟩

theorem Linear.image_sound {S : Linear} {terms test v} (ok : S.image terms test = true)
    (has : S.Has v) :
    ∃ T, test T = true ∧ T.Has (entry (terms.map (·.value v |>.toNat))) := by
  simp only [image, Bool.and_eq_true, every_iff] at ok
  refine ⟨_, ok.2, And.right
      (has.induct (claim := fun v => S.Has v ∧ Has _ (entry (terms.map (·.value v |>.toNat))))
    ⟨S.has_base, has_base ⟨_, _⟩⟩ fun v p known ⟨has, image⟩ => ⟨has.step known, ?_⟩)⟩
  refine cast (congrArg _ (funext fun i => ?_)) (image.step (List.mem_map_of_mem known))
  simp only [Point.add, entry, List.getD_eq_getElem?_getD, List.getElem?_map]
  cases found : terms[i]? with
  | none => rfl
  | some a =>
    have natural := ok.1 a (List.mem_of_getElem? found)
    have := Term.atLeast_sound has natural
    simp only [Term.atLeast, Bool.and_eq_true, every_iff, decide_eq_true_eq] at natural
    have := natural.2 p known
    simp only [Option.map_some, Option.getD_some, Term.value_step natural.1.2 known]; omega

def units : Nat → List Vec
  | 0 => []
  | n + 1 => [1] :: (units n).map (0 :: ·)

theorem has_units (values : Vec) : Linear.Has ⟨[], units values.length⟩ (entry values) := by
  have shifted (periods : List Vec) (i) : ∀ c, blend (periods.map (0 :: ·)) c 0 = 0 ∧
      blend (periods.map (0 :: ·)) c (i + 1) = blend periods c i := by
    induction periods <;> simp [blend, *]
  refine ⟨entry values, ?_⟩
  induction values with
  | nil => exact fun _ => rfl
  | cons x values ih =>
    rintro (_ | i)
    · simp [units, blend, shifted _ 0]
    · simpa [units, blend, shifted] using ih i

/-! ### Families of words, and the automaton that counts their exponents -/

/-- A pattern's letter, or its word `first :: rest`, repeated as often as exponent `k` says. -/
inductive Block | letter (a : Nat) | power (first : Nat) (rest : Word) (k : Nat)
  deriving DecidableEq

abbrev Pattern := List Block

namespace Pattern
def blocks (exponent : Nat → Int) (P : Pattern) : List (Word × Int) :=
  P.map fun | .letter a => ([a], 1) | .power a w k => (a :: w, exponent k)

def spell (c : Point) : Pattern → Word
  | [] => []
  | .letter a :: P => a :: spell c P
  | .power a w k :: P => (List.replicate (c k) (a :: w)).flatten ++ spell c P

def exponents : Pattern → List Nat
  | [] => []
  | .letter _ :: P => exponents P
  | .power _ _ k :: P => k :: exponents P

def final (P : Pattern) : Bool := P.all fun | .letter _ => false | .power .. => true

def unit (k : Nat) : Vec := List.replicate k 0 ++ [1]

/-- Each letter that can come first, what it adds to the exponents, and what is then left. -/
def moves : Pattern → List (Nat × Vec × Pattern)
  | [] => []
  | .letter a :: P => [(a, [], P)]
  | .power a w k :: P => (a, unit k, w.map .letter ++ .power a w k :: P) :: moves P

/-- What is left after each letter, as the pattern is written. -/
def remainders : Pattern → List Pattern
  | [] => []
  | .letter _ :: P => P :: remainders P
  | .power a w k :: P =>
    (List.range (w.length + 1)).map
      (fun i => (w.drop i).map .letter ++ .power a w k :: P) ++ remainders P

inductive Reads : Pattern → Word → Point → Prop
  | done {P} : final P = true → Reads P [] (entry [])
  | move {P a turn Q w c} : (a, turn, Q) ∈ moves P → Reads Q w c → Reads P (a :: w) (c.add turn)

theorem entry_unit {k} : ∀ {i}, entry (unit k) i = if i = k then 1 else 0 := by
  induction k with
  | zero => rintro (_ | i) <;> rfl
  | succ k ih => rintro (_ | i); rfl; simpa [unit, List.replicate_succ] using ih

theorem powers_blocks {exponent P} :
    powers (blocks exponent P) = spell (exponent · |>.toNat) P := by
  induction P with
  | nil => rfl
  | cons block P ih => cases block <;> simp_all [powers, blocks, spell]

theorem spell_congr {c d : Point} {P} (same : ∀ k ∈ exponents P, c k = d k) :
    spell c P = spell d P := by
  fun_induction exponents P <;> simp_all [spell]

@[simp] theorem spell_letters {c P} {w : Word} : spell c (w.map .letter ++ P) = w ++ spell c P := by
  induction w <;> simp [spell, *]

@[simp] theorem exponents_letters {P} {w : Word} :
    exponents (w.map .letter ++ P) = exponents P := by
  induction w <;> simp [exponents, *]

theorem Reads.spelt {P w c} (reads : Reads P w c) (distinct : (exponents P).Nodup) :
    w = spell c P ∧ ∀ k ∉ exponents P, c k = 0 := by
  induction reads with
  | @done P ends =>
    refine ⟨?_, fun _ _ => rfl⟩
    clear distinct
    fun_induction exponents P <;> simp_all [spell, final]
  | @move P a turn Q w c listed _ ih =>
    fun_induction exponents P with
    | case1 => cases listed
    | case2 b P _ => cases List.mem_singleton.1 listed; exact
      ⟨congrArg _ (ih distinct).1, (ih distinct).2⟩
    | case3 b u k P later =>
      have ⟨fresh, rest⟩ := List.nodup_cons.1 distinct
      rcases List.mem_cons.1 listed with first | listed
      · cases first
        obtain ⟨rfl, zero⟩ := ih (by simpa only [exponents_letters, exponents] using distinct)
        have same : spell (c.add (unit k)) P = spell c P :=
          spell_congr fun j _ => by simp only [Point.add, entry_unit]; grind
        simp_all [spell, Point.add, entry_unit, List.replicate_succ, exponents]
      · obtain ⟨word, zero⟩ := later listed rest
        exact ⟨by simp [spell, zero k fresh, word], fun j outside => zero j fun h =>
          outside (.tail _ h)⟩

theorem Reads.letters {P w c} (u : Word) (reads : Reads P w c) :
    Reads (u.map .letter ++ P) (u ++ w) c := by
  induction u with
  | nil => exact reads
  | cons a u ih => exact .move (turn := []) (.head _) ih

theorem reads_spell {P} (distinct : (exponents P).Nodup) (c : Point) :
    Reads P (spell c P) fun k => if k ∈ exponents P then c k else 0 := by
  fun_induction exponents P with
  | case1 => exact .done rfl
  | case2 a P ih => exact (ih distinct).letters [a]
  | case3 a u k P ih =>
    have ⟨fresh, rest⟩ := List.nodup_cons.1 distinct
    have turns (n : Nat) : Reads (.power a u k :: P)
        ((List.replicate n (a :: u)).flatten ++ spell c P)
        fun j => if j = k then n else if j ∈ exponents P then c j else 0 := by
      induction n with
      | zero =>
        have skips {w c} : Reads P w c → Reads (.power a u k :: P) w c
          | .done ends => .done ends
          | .move listed reads => .move (.tail _ listed) reads
        exact cast (congrArg _ (funext fun j => by grind)) (skips (ih rest))
      | succ n earlier =>
        refine cast ?_ (Reads.move (P := .power a u k :: P) (.head _) (earlier.letters u))
        congr 1
        · simp [List.replicate_succ]
        · funext j; simp only [Point.add, entry_unit]; split <;> rfl
    exact cast (congrArg _ (funext fun j => by grind)) (turns (c k))
end Pattern

/-- For each state, its arcs: a letter, what it adds to the exponents, and the next state. -/
abbrev Arcs := List (List (Nat × Vec × Nat))

def Walk (arcs : Arcs) : Nat → Word → Nat → Point → Prop
  | p, [], q, c => p = q ∧ c = entry []
  | p, a :: w, q, c => ∃ turn next d, (a, turn, next) ∈ arcs.getD p [] ∧ Walk arcs next w q d ∧ c =
    d.add turn

theorem walk_append {arcs u v q} : ∀ {p c}, Walk arcs p (u ++ v) q c ↔
    ∃ middle x y, Walk arcs p u middle x ∧ Walk arcs middle v q y ∧ c = fun i => x i + y i := by
  induction u with
  | nil =>
    exact ⟨fun walk => ⟨_, _, _, ⟨rfl, rfl⟩, walk, by simp⟩, by
      rintro ⟨_, _, _, ⟨rfl, rfl⟩, walk, rfl⟩; simpa⟩
  | cons a u ih =>
    intro p c
    constructor
    · rintro ⟨turn, next, _, arc, walk, rfl⟩
      obtain ⟨middle, x, y, left, right, rfl⟩ := ih.1 walk
      exact ⟨middle, _, y, ⟨turn, next, x, arc, left, rfl⟩, right, funext fun _ =>
        Nat.add_right_comm ..⟩
    · rintro ⟨middle, _, y, ⟨turn, next, x, arc, left, rfl⟩, right, rfl⟩
      exact ⟨turn, next, _, arc, ih.2 ⟨middle, x, y, left, right, rfl⟩, funext fun _ =>
        Nat.add_right_comm ..⟩

/-- A pattern with its exponents, the condition on its parameters, and its automaton. -/
structure Family where
  pattern : Pattern
  exponents : List Term
  parameters : Nat
  condition : Condition
  arcs : Arcs

namespace Family
variable (F : Family)

def word (values : Vec) : Word :=
  powers (F.pattern.blocks fun k => (F.exponents.getD k (.number 0)).value (entry values))
def counts (values : Vec) : Point := entry (F.exponents.map (·.value (entry values) |>.toNat))

theorem word_eq {values} : F.word values = F.pattern.spell (F.counts values) := by
  rw [word, Pattern.powers_blocks]; congr; funext k
  simp only [counts, entry.eq_1 (List.map _ _), List.getD_eq_getElem?_getD, List.getElem?_map]
  cases F.exponents[k]? <;> rfl

def left (p : Nat) : Pattern := (F.pattern :: F.pattern.remainders).getD p []

/-- The exponents are numbered in order, and the arcs are the pattern's moves. -/
noncomputable def fits : Bool :=
  decide (F.pattern.exponents = List.range F.exponents.length ∧
    F.arcs.length = F.pattern.remainders.length + 1) && below F.arcs.length fun p =>
    decide ((F.arcs.getD p []).map (fun (a, turn, q) => (a, turn, F.left q)) = (F.left p).moves)

theorem moves_eq (ok : F.fits = true) (p) :
    (F.left p).moves = (F.arcs.getD p []).map fun (a, turn, q) => (a, turn, F.left q) := by
  simp only [fits, Bool.and_eq_true, below_iff, decide_eq_true_eq] at ok
  rcases Nat.lt_or_ge p F.arcs.length with inside | beyond
  · exact (ok.2 p inside).symm
  · simp [left, beyond, ok.1.2 ▸ beyond, Pattern.moves]

theorem reads_iff (ok : F.fits = true) {w} : ∀ {p c},
    (F.left p).Reads w c ↔ ∃ q, (F.left q).final = true ∧ Walk F.arcs p w q c := by
  induction w with
  | nil => exact ⟨fun | .done ends => ⟨_, ends, rfl, rfl⟩, by
    rintro ⟨_, ends, rfl, rfl⟩; exact .done ends⟩
  | cons a w ih =>
    intro p c
    constructor
    · intro reads
      cases reads with | move listed reads =>
      obtain ⟨⟨_, _, next⟩, arc, same⟩ := List.mem_map.1 (F.moves_eq ok p ▸ listed)
      cases same
      obtain ⟨q, ends, walk⟩ := ih.1 reads
      exact ⟨q, ends, _, next, _, arc, walk, rfl⟩
    · rintro ⟨q, ends, turn, next, d, arc, walk, rfl⟩
      exact .move (F.moves_eq ok p ▸ List.mem_map.2 ⟨_, arc, rfl⟩) (ih.2 ⟨q, ends, walk⟩)

theorem exponents_eq (ok : F.fits = true) : F.pattern.exponents = List.range F.exponents.length :=
  (of_decide_eq_true (Bool.and_eq_true_iff.1 ok).1).1

/-- Wherever the condition holds, the exponents lie in a set that passes the test. -/
noncomputable def byCases (cases : List (Split Unit)) (test : Linear → Bool) : Bool :=
  covers (fun _ S => F.condition.always S false || S.image F.exponents test) cases
    [⟨[], units F.parameters⟩]

theorem byCases_sound {cases test values} (ok : F.byCases cases test = true)
    (all : values.length = F.parameters) (holds : F.condition.Holds (entry values)) :
    ∃ T, test T = true ∧ T.Has (F.counts values) := by
  obtain ⟨_, S, passes, has⟩ := covers_sound ok ⟨_, .head _, all ▸ has_units values⟩
  rcases Bool.or_eq_true_iff.1 passes with never | image
  · cases (Condition.always_sound has never).1 holds
  · exact Linear.image_sound image has
end Family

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

/-! ### Membership by a derivation, and non-membership by a chart -/

/-- A leftmost derivation: the number of the body for a nonterminal, and any number for a letter. -/
def follows (G : Grammar) : List Nat → List Symbol → Word → Bool
  | [], [], [] => true
  | _ :: choices, .t a :: rest, b :: w => Nat.beq a b && follows G choices rest w
  | i :: choices, .n A :: rest, w =>
    match (G.getD A [])[i]? with
    | some body => follows G choices (body ++ rest) w
    | none => false
  | _, _, _ => false

theorem follows_sound {G choices form w} : follows G choices form w = true → Derives G form w := by
  fun_induction follows G choices form w with
  | case1 => simp
  | case2 _ _ _ _ _ _ ih => simp; rintro rfl rest; exact .letter (ih rest)
  | case3 _ _ _ _ _ _ found ih => exact fun rest => .expand (List.mem_of_getElem? found) (ih rest)
  | _ => simp

theorem member {G} (w choices) (ok : follows G choices [.n 0] w = true) : grammar G w :=
  follows_sound ok

/-- The union of `f (low + i)` over the bits `i` of a mask. Sets of states are masks. -/
noncomputable def gather (f : Nat → Nat) (depth : Nat) : (mask low : Nat) → Nat :=
  Nat.rec (fun mask low => Bool.rec (f low) 0 (Nat.beq mask 0))
    (fun d half mask low => Bool.rec
      (Nat.lor (half (Nat.mod mask (Nat.pow 2 (Nat.pow 2 d))) low)
        (half (Nat.shiftRight mask (Nat.pow 2 d)) (Nat.add low (Nat.pow 2 d))))
      0 (Nat.beq mask 0)) depth

theorem nonzero_of_bit {mask i : Nat} (set : mask.testBit i = true) : Nat.beq mask 0 = false := by
  cases mask <;> first | rfl | simp at set

theorem gather_bit {f q depth} : ∀ {mask low i}, i < 2 ^ depth → mask.testBit i = true →
    (f (low + i)).testBit q = true → (gather f depth mask low).testBit q = true := by
  induction depth with
  | zero =>
    intro mask low i small set hit
    show Nat.testBit (Bool.rec (f low) 0 (Nat.beq mask 0)) q = true
    obtain rfl : i = 0 := by omega
    rw [nonzero_of_bit set]; exact hit
  | succ d ih =>
    intro mask low i small set hit
    show Nat.testBit (Bool.rec (gather f d (mask % 2 ^ 2 ^ d) low |||
      gather f d (mask >>> 2 ^ d) (low + 2 ^ d)) 0 (Nat.beq mask 0)) q = true
    simp only [nonzero_of_bit set, Nat.testBit_or, Bool.or_eq_true]
    by_cases lower : i < 2 ^ d
    · exact .inl (ih lower (by simp [set, lower]) hit)
    · obtain ⟨j, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_lt lower)
      exact .inr (ih (i := j) (by omega) (by simpa using set) (by rwa [Nat.add_assoc]))

def Leads (moves : Nat → Nat → Nat) : Nat → Word → Nat → Prop
  | p, [], q => p = q
  | p, a :: w, q => ∃ next, (moves a p).testBit next = true ∧ Leads moves next w q

theorem Leads.split {moves u v q} : ∀ {p}, Leads moves p (u ++ v) q →
    ∃ middle, Leads moves p u middle ∧ Leads moves middle v q := by
  induction u with
  | nil => exact fun path => ⟨_, rfl, path⟩
  | cons a u ih =>
    intro p ⟨next, move, path⟩
    obtain ⟨middle, left, right⟩ := ih path
    exact ⟨middle, ⟨next, move, left⟩, right⟩

/-- For each state in `starts A`, a set that holds every state to which `A` can lead from it. -/
structure Chart where
  depth : Nat
  starts : Nat → Nat
  ends : Nat → Nat → Nat

/-- The form leads from the states of a mask only to those of `goal`. -/
noncomputable def Chart.walks (C : Chart) (moves : Nat → Nat → Nat) (goal : Nat)
    (form : List Symbol) : Nat → Bool :=
  List.rec (fun mask => Nat.beq (Nat.lor mask goal) goal)
    (fun symbol _ rest mask => Nat.beq mask 0 || Nat.blt mask (Nat.pow 2 (Nat.pow 2 C.depth)) &&
      match symbol with
      | .t a => rest (gather (moves a) C.depth mask 0)
      | .n A => Nat.beq (Nat.lor mask (C.starts A)) (C.starts A) &&
          rest (gather (C.ends A) C.depth mask 0)) form

noncomputable def Chart.closed (C : Chart) (G : Grammar) (moves : Nat → Nat → Nat) : Bool :=
  every G.zipIdx fun (bodies, A) => Nat.blt (C.starts A) (Nat.pow 2 (Nat.pow 2 C.depth)) &&
    Nat.beq 0 (gather (fun p => bif every bodies fun body =>
      C.walks moves (C.ends A p) body (Nat.pow 2 p) then 0 else 1) C.depth (C.starts A) 0)

theorem bit_small {mask i size : Nat} (set : mask.testBit i = true) (small : mask < 2 ^ size) :
    i < size :=
  (Nat.pow_lt_pow_iff_right (by omega)).1 (Nat.lt_of_le_of_lt (Nat.ge_two_pow_of_testBit set) small)

theorem bit_within {mask wider i : Nat} (set : mask.testBit i = true)
    (within : mask ||| wider = wider) : wider.testBit i = true := by
  rw [← within]; simp [set]

theorem Chart.sound {C : Chart} {G moves form w} (closed : C.closed G moves = true)
    (derived : Derives G form w) : ∀ {goal mask p q}, C.walks moves goal form mask = true →
    mask.testBit p = true → Leads moves p w q → goal.testBit q = true := by
  induction derived with
  | nil => intro _ _ _ _ ok set path; exact path ▸ bit_within set (Nat.eq_of_beq_eq_true ok)
  | letter _ ih =>
    intro _ _ _ _ ok set ⟨_, move, path⟩
    simp only [walks, nonzero_of_bit set, Bool.false_or, Bool.and_eq_true, Nat.blt_eq] at ok
    exact ih ok.2 (gather_bit (bit_small set ok.1) set (by simpa using move)) path
  | @rule A body _ _ _ known _ _ inner outer =>
    intro _ _ p _ ok set path
    simp only [walks, nonzero_of_bit set, Bool.false_or, Bool.and_eq_true, Nat.blt_eq,
      Nat.beq_eq] at ok
    obtain ⟨middle, left, right⟩ := path.split
    have small := bit_small set ok.1
    have row := every_iff.1 closed _ (mem_zipIdx_of_body known)
    simp only [Bool.and_eq_true, Nat.beq_eq] at row
    have fine : every (G.getD A []) (C.walks moves (C.ends A p) · (Nat.pow 2 p)) = true := by
      refine Decidable.by_contra fun fails => ?_
      have raised := congrArg (·.testBit 0) row.2
      rw [gather_bit small (bit_within set ok.2.1)
          (by rw [Nat.zero_add, eq_false_of_ne_true fails]; rfl)]
        at raised
      simp at raised
    have reached := inner (every_iff.1 fine _ known) Nat.testBit_two_pow_self left
    exact outer ok.2.2 (gather_bit small set (by simpa using reached)) right

/-- The automaton of one word: `letter i` is the letter that leads from state i to the next. -/
def along (letter : Nat → Nat) (a p : Nat) : Nat :=
  bif Nat.beq (letter p) a then Nat.pow 2 (Nat.succ p) else 0

theorem along_leads {letter} {w : Word} : ∀ {p}, (∀ x ∈ w.zipIdx p, letter x.2 = x.1) →
    Leads (along letter) p w (p + w.length) := by
  induction w with
  | nil => exact fun _ => rfl
  | cons a w ih =>
    intro p spelt
    simp only [List.zipIdx_cons, List.forall_mem_cons] at spelt
    exact ⟨p + 1, by simp [along, spelt.1], by
      simpa [Nat.add_assoc, Nat.add_comm 1] using ih spelt.2⟩

theorem not_member {G} (w : Word) (letter : Nat → Nat) (C : Chart)
    (ok : (every w.zipIdx (fun x => Nat.beq (letter x.2) x.1) && C.closed G (along letter) &&
      C.walks (along letter) (C.ends 0 0) [.n 0] 1 && !bit (C.ends 0 0) w.length) = true) :
    ¬ grammar G w := by
  simp only [Bool.and_eq_true, every_iff, Nat.beq_eq] at ok
  intro derived
  have reached := C.sound ok.1.1.2 derived ok.1.2 (p := 0) rfl (along_leads ok.1.1.1)
  simp_all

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

/-! ### Which windows work -/

theorem substitutable.wider {L k l empty} (known : substitutable L (window k l) empty) (k' l')
    (wider : k ≤ k' ∧ l ≤ l') : substitutable L (window k' l') empty :=
  known.finer fun _ _ => Or.imp_right fun ⟨_, _, first, last⟩ =>
    ⟨by omega, by omega, take_of_take first wider.1, take_of_take last wider.2⟩

/-- Every window fails whose sides are below these bounds. `none` is no bound. -/
def Fails (L : Language) (prefixes suffixes : Option Nat) : Prop :=
  ∀ k l, (∀ n ∈ prefixes, k < n) → (∀ n ∈ suffixes, l < n) → ¬ substitutable L (window k l) false

theorem Fails.no_prefix {L suffixes} : Fails L (some 0) suffixes := fun _ _ k _ => nomatch k 0 rfl
theorem Fails.no_suffix {L prefixes} : Fails L prefixes (some 0) := fun _ _ _ l => nomatch l 0 rfl

theorem Fails.all {L} (fails : Fails L none none) : ¬ ∃ k l, substitutable L (window k l) false :=
  fun ⟨k, l, works⟩ => fails k l nofun nofun works

theorem window_around {k l} {front back : Word} (x y) (long : k ≤ front.length)
    (longer : l ≤ back.length) :
    window k l (front ++ x ++ back) (front ++ y ++ back) := by
  refine .inr ⟨by simp; omega, by simp; omega, ?_, ?_⟩
  · simp only [List.append_assoc, List.take_append_of_le_length long]
  · simp only [List.reverse_append, List.take_append_of_le_length (back.length_reverse ▸ longer)]

theorem framed_iff {L k l empty} :
    substitutable L (framed k l) empty ↔ substitutable L (window k l) empty := by
  refine ⟨fun works x y allowed related => ?_, fun works => works.finer ?_⟩
  · rcases related with rfl | ⟨long, longer, first, last⟩
    · exact fun _ _ _ _ _ _ => Iff.rfl
    have cut {w : Word} (long : k + l ≤ w.length) :
        w = w.take k ++ (w.drop k).take (w.length - l - k) ++ (w.reverse.take l).reverse := by
      rw [← List.take_add, List.take_reverse, List.reverse_reverse,
        Nat.add_sub_cancel' (by omega), List.take_append_drop]
    exact works x y allowed ⟨_, _, _, _, by simp; omega, by simp; omega, cut long,
      by rw [first, last]; exact cut longer⟩
  · rintro _ _ ⟨u, x, y, v, rfl, rfl, rfl, rfl⟩
    exact window_around x y (Nat.le_refl _) (Nat.le_refl _)

theorem syntactic.pump {L x pump} (same : syntactic L (x ++ pump) x) (n) :
    syntactic L (x ++ (List.replicate n pump).flatten) x := by
  induction n with
  | zero => simp [syntactic]
  | succ n ih =>
    exact fun u v => .trans (by simpa [List.replicate_succ] using same u (_ ++ v)) (ih u v)

/-- Pumps that leave the contexts alone make the common ends of two factors as long as is needed. -/
theorem Fails.pumped {L : Language} (prefixes suffixes : Option Nat)
    (front x y back left right u v u' v' : Word)
    (sizes : front ++ x ++ back ≠ [] ∧ front ++ y ++ back ≠ [] ∧
      (left ≠ [] ∨ prefixes.any (· ≤ front.length + 1)) ∧
        (right ≠ [] ∨ suffixes.any (· ≤ back.length + 1)))
    (early : syntactic L (front ++ left) front)
    (lateX : syntactic L (front ++ x ++ back ++ right) (front ++ x ++ back))
    (lateY : syntactic L (front ++ y ++ back ++ right) (front ++ y ++ back))
    (first : L (u ++ (front ++ x ++ back) ++ v)) (second : L (u ++ (front ++ y ++ back) ++ v))
    (third : L (u' ++ (front ++ x ++ back) ++ v'))
    (fourth : ¬ L (u' ++ (front ++ y ++ back) ++ v')) :
    Fails L prefixes suffixes := by
  intro k l narrow narrower
  have long {n} {bound : Option Nat} {start pump : Word} (below : ∀ m ∈ bound, n < m)
      (enough : pump ≠ [] ∨ bound.any (· ≤ start.length + 1)) :
      n ≤ (start ++ (List.replicate n pump).flatten).length := by
    rcases enough with grows | fits
    · have := Nat.le_mul_of_pos_right n (List.length_pos_iff.2 grows); simp; omega
    · cases bound <;> simp at fits below ⊢; omega
  have same {z} (late : syntactic L (front ++ z ++ back ++ right) (front ++ z ++ back)) :
      syntactic L
      (front ++ (List.replicate k left).flatten ++ z ++ (back ++ (List.replicate l right).flatten))
      (front ++ z ++ back) :=
    fun u v => .trans (by simpa using early.pump k u (z ++ (back ++ (_ ++ v)))) (late.pump l u v)
  refine not_substitutable _ _ u v u' v' (.inr ⟨mt ?_ sizes.1, mt ?_ sizes.2.1⟩)
    (window_around x y (long narrow sizes.2.2.1) (long narrower sizes.2.2.2))
    ((same lateX _ _).2 first) ((same lateY _ _).2 second) ((same lateX _ _).2 third)
    (mt (same lateY _ _).1 fourth) <;>
      simp +contextual only [List.append_eq_nil_iff, and_self, implies_true]

def wordsUpTo (letters : List Nat) : Nat → List Word
  | 0 => [[]]
  | n + 1 => [] :: letters.flatMap fun a => (wordsUpTo letters n).map (a :: ·)

theorem take_mem_wordsUpTo {letters n} :
    ∀ {w : Word}, w ⊆ letters → w.take n ∈ wordsUpTo letters n := by
  induction n with
  | zero => exact fun _ => .head _
  | succ n ih => rintro (_ | ⟨a, w⟩) <;> simp +contextual [wordsUpTo, ih]

/-- On the words of one pattern, a window has finitely many classes. -/
theorem Separates.fails {L x u v u' v'} (argument : Separates L x u v u' v') (prefixes suffixes)
    (bases : ∀ i, (x i).map (·.1) = (x 0).map (·.1)) : Fails L prefixes suffixes := by
  intro k l _ _ works
  let letters := ((x 0).map (·.1)).flatten
  have spelt (i) : powers (x i) ⊆ letters := by
    intro a inside
    simp only [powers, List.mem_flatMap, List.mem_flatten, List.mem_replicate] at inside
    obtain ⟨block, listed, _, ⟨_, rfl⟩, inside⟩ := inside
    exact List.mem_flatten.2 ⟨_, bases i ▸ List.mem_map_of_mem listed, inside⟩
  refine argument.unbounded (fun w => (w.take (k + l), w.reverse.take l))
    ((wordsUpTo letters (k + l)).flatMap fun front => (wordsUpTo letters l).map (front, ·))
    (fun i => List.mem_flatMap.2 ⟨_, take_mem_wordsUpTo (spelt i), List.mem_map_of_mem
      (take_mem_wordsUpTo fun _ inside => spelt i (List.mem_reverse.1 inside))⟩)
        (works.finer fun x y same => ?_)
  obtain ⟨first, last⟩ := Prod.mk.inj same
  have lengths := congrArg List.length first
  simp only [List.length_take] at lengths
  by_cases short : x.length < k + l
  · exact .inl (by rwa [List.take_of_length_le (by omega), List.take_of_length_le (by
      omega)] at first)
  · exact .inr ⟨by omega, by omega, take_of_take first (by omega), last⟩

/-- Each listed window works, and those in the corners between them fail. -/
def Staircase (L : Language) : Option Nat → List (Nat × Nat) → Prop
  | top, [] => Fails L none top
  | top, (k, l) :: steps => Fails L k top ∧ substitutable L (window k l) false ∧ Staircase L l steps

theorem Staircase.exact {L} (steps) (stairs : Staircase L none steps) (k l) :
    substitutable L (window k l) false ↔ ∃ least ∈ steps, least.1 ≤ k ∧ least.2 ≤ l := by
  suffices ∀ {top}, Staircase L top steps →
      (∀ least ∈ steps, substitutable L (window least.1 least.2) false) ∧
      ((∀ n ∈ top, l < n) → substitutable L (window k l) false → ∃ least ∈ steps, least.1 ≤ k ∧
        least.2 ≤ l) from
    ⟨(this stairs).2 nofun, fun ⟨_, listed, wider⟩ => ((this stairs).1 _ listed).wider k l wider⟩
  clear stairs
  induction steps with
  | nil => exact fun fails => ⟨nofun, fun low works => (fails k l nofun low works).elim⟩
  | cons step steps ih =>
    intro top ⟨fails, works, later⟩
    refine ⟨List.forall_mem_cons.2 ⟨works, (ih later).1⟩, fun low wide => ?_⟩
    by_cases short : l < step.2
    · exact ((ih later).2 (by simpa) wide).imp fun _ => And.imp_left (.tail _)
    · exact ⟨step, .head _, Nat.le_of_not_lt fun narrow => fails k l (by simpa) low wide, by omega⟩

/-- A regular language has a typing: where each word takes the states of its automaton. -/
theorem Dfa.has_typing {L} {D : Dfa} (same : L = D.language) : ¬ noTyping L := by
  let act (w : Word) := (List.range D.size).map (D.run · w)
  let holes := wordsUpTo (List.range D.size) D.size
  have fit (w) : act w ∈ holes := by
    have := take_mem_wordsUpTo (letters := List.range D.size) (n := D.size) (w := act w)
        fun _ listed => by
      obtain ⟨p, state, rfl⟩ := List.mem_map.1 listed
      exact List.mem_range.2 (D.run_lt (List.mem_range.1 state))
    rwa [List.take_of_length_le (by simp [act])] at this
  let h (w) : Fin holes.length := ⟨holes.idxOf (act w), List.idxOf_lt_length_of_mem (fit w)⟩
  have kernel {x y} : h x = h y ↔ ∀ p < D.size, D.run p x = D.run p y := by
    refine Iff.trans (b := act x = act y) ⟨fun equal => ?_, fun equal => by simp only [h, equal]⟩
      (by simp [act])
    simpa [h] using congrArg (holes[·]) equal
  let word (m) := Classical.epsilon (h · = m)
  have stands (w) := kernel.1 (Classical.epsilon_spec (p := (h · = h w)) ⟨w, rfl⟩)
  refine fun none => none _ (fun m n => h (word m ++ word n)) h
      (fun x y => kernel.2 fun p state => ?_)
    ((substitutable_syntactic L false).finer fun _ _ related =>
      same ▸ D.congruent (kernel.1 related))
  rw [D.run_append, D.run_append, stands x p state, stands y _ (D.run_lt state)]

/-! ### Windows fail on a family of counterexamples whose common ends grow -/

def copies (n : Nat) (w : Word) : Word := (List.replicate n w).flatten

theorem copies_add {m n w} : copies (m + n) w = copies m w ++ copies n w := by
  rw [copies, ← List.replicate_append_replicate, List.flatten_append]; rfl

theorem le_length_copies {n w} (long : w ≠ []) : n ≤ (copies n w).length := by
  simpa [copies] using Nat.le_mul_of_pos_right n (List.length_pos_iff.2 long)

/-- As n grows, `x n` begins with more and more of `front loop loop …`. -/
def Begins (x : Nat → Word) (front loop : Word) : Prop :=
  ∀ m n, m ≤ n → front ++ copies m loop <+: x n

theorem begins_first (fixed loop) (turns : Nat → Int) (rest : Nat → List (Word × Int))
    (grows : ∀ n : Nat, n ≤ turns n) :
    Begins (fun n => powers (fixed ++ (loop, turns n) :: rest n)) (powers fixed) loop := by
  intro m n _
  obtain ⟨more, split⟩ : ∃ more, (turns n).toNat = m + more :=
    ⟨(turns n).toNat - m, by have := grows n; omega⟩
  exact ⟨copies more loop ++ powers (rest n), by
    simp [powers, split, copies, ← List.replicate_append_replicate]⟩

theorem begins_last (fixed loop) (turns : Nat → Int) (rest : Nat → List (Word × Int))
    (grows : ∀ n : Nat, n ≤ turns n) :
    Begins (fun n => (powers (rest n ++ (loop, turns n) :: fixed)).reverse)
      (powers fixed).reverse loop.reverse := by
  intro m n _
  obtain ⟨more, split⟩ : ∃ more, (turns n).toNat = more + m :=
    ⟨(turns n).toNat - m, by have := grows n; omega⟩
  exact ⟨(powers (rest n) ++ copies more loop).reverse, by
    simp [powers, split, copies, ← List.replicate_append_replicate, List.reverse_flatten]⟩

theorem Begins.take {x front loop k m n} (begins : Begins x front loop) (long : loop ≠ [])
    (few : k ≤ m) (many : m ≤ n) : (x n).take k = (front ++ copies m loop).take k := by
  obtain ⟨_, whole⟩ := begins m n many
  have := le_length_copies (n := m) long
  rw [← whole, List.take_append_of_le_length (by rw [List.length_append]; omega)]

theorem Begins.long {x front loop} (begins : Begins x front loop) (long : loop ≠ []) (n) :
    n ≤ (x n).length := by
  have := (begins n n (Nat.le_refl n)).length_le
  have := le_length_copies (n := n) long
  simp only [List.length_append] at *; omega

/-- The words `p u u …` and `q v v …` agree below the bound or, without one, for ever. -/
def agree (p u q v : Word) : Option Nat → Bool
  | some n => (p ++ copies n u).take (n - 1) == (q ++ copies n v).take (n - 1)
  | none =>
    let gap := (q ++ copies p.length v).drop p.length
    p ++ gap == q ++ copies p.length v && copies v.length u ++ gap == gap ++ copies u.length v

theorem Begins.agree {x y p u q v bound k} (first : Begins x p u) (second : Begins y q v)
    (ok : u ≠ [] ∧ v ≠ [] ∧ agree p u q v bound = true) (narrow : ∀ n ∈ bound, k < n) :
    ∃ least, ∀ n, least ≤ n → (x n).take k = (y n).take k := by
  obtain ⟨long, longer, ok⟩ := ok
  cases bound with
  | some m =>
    have := narrow m rfl
    refine ⟨m, fun n many => ?_⟩
    rw [first.take long (by omega) many, second.take longer (by omega) many]
    exact take_of_take (eq_of_beq ok) (by omega)
  | none =>
    simp only [_root_.agree, Bool.and_eq_true, beq_iff_eq] at ok
    generalize (q ++ copies p.length v).drop p.length = gap at ok
    have turns (i) :
        p ++ copies (v.length * i) u ++ gap = q ++ copies (p.length + u.length * i) v := by
      induction i with
      | zero => simpa [copies] using ok.1
      | succ i ih =>
        rw [Nat.mul_succ, Nat.mul_succ, ← Nat.add_assoc, copies_add, copies_add (n := u.length)]
        simp only [List.append_assoc, ok.2]
        simpa only [List.append_assoc] using congrArg (· ++ copies u.length v) ih
    have := Nat.le_mul_of_pos_left k (List.length_pos_iff.2 long)
    have := Nat.le_mul_of_pos_left k (List.length_pos_iff.2 longer)
    have := le_length_copies (n := v.length * k) long
    refine ⟨v.length * k + p.length + u.length * k, fun n _ => ?_⟩
    rw [first.take (m := v.length * k) long (by omega) (by omega),
      second.take (m := p.length + u.length * k) longer (by omega) (by omega), ← turns,
      List.take_append_of_le_length (l₂ := gap) (by rw [List.length_append]; omega)]

theorem Fails.growing {L : Language} (prefixes suffixes) (x y u v u' v' : Nat → List (Word × Int))
    {p s q t p' s' q' t'}
    (startX : Begins (fun n => powers (x n)) p s) (startY : Begins (fun n => powers (y n)) q t)
    (endX : Begins (fun n => (powers (x n)).reverse) p' s')
    (endY : Begins (fun n => (powers (y n)).reverse) q' t')
    (starts : s ≠ [] ∧ t ≠ [] ∧ agree p s q t prefixes = true)
    (ends : s' ≠ [] ∧ t' ≠ [] ∧ agree p' s' q' t' suffixes = true)
    (first : ∀ n, L (powers (u n ++ x n ++ v n))) (second : ∀ n, L (powers (u n ++ y n ++ v n)))
    (third : ∀ n, L (powers (u' n ++ x n ++ v' n)))
    (fourth : ∀ n, ¬ L (powers (u' n ++ y n ++ v' n))) : Fails L prefixes suffixes := by
  intro k l narrow narrower
  simp only [powers_append] at first second third fourth
  obtain ⟨early, fronts⟩ := startX.agree startY starts narrow
  obtain ⟨late, backs⟩ := endX.agree endY ends narrower
  let n := early + late + k + l + 1
  have longX : n ≤ (powers (x n)).length := startX.long starts.1 n
  have longY : n ≤ (powers (y n)).length := startY.long starts.2.1 n
  exact not_substitutable _ _ _ _ _ _
    (.inr ⟨List.ne_nil_of_length_pos (by omega), List.ne_nil_of_length_pos (by omega)⟩)
    (.inr ⟨by omega, by omega, fronts n (by omega), backs n (by omega)⟩)
    (first n) (second n) (third n) (fourth n)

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

/-! ### Substitutability of a regular language -/

/-- Where a word takes each state that it does not kill. -/
abbrev Action := List (Nat × Nat)

namespace Dfa
variable (D : Dfa)

noncomputable def advance (action : Action) (a : Nat) : Action :=
  List.rec [] (fun x _ rest =>
    Bool.rec ((x.1, D.next x.2 a) :: rest) rest (Nat.beq (D.next x.2 a) 0)) action

theorem mem_advance {action a p r} :
    (p, r) ∈ D.advance action a ↔ r ≠ 0 ∧ ∃ q, (p, q) ∈ action ∧ D.next q a = r := by
  induction action with
  | nil => simp [advance]
  | cons x action ih =>
    show (p, r) ∈ Bool.rec (motive := fun _ => Action) (_ :: D.advance action a)
      (D.advance action a) _ ↔ _
    have := Nat.beq_eq (x := D.next x.2 a) (y := 0)
    cases _ : Nat.beq (D.next x.2 a) 0 <;> grind

def identity : Action := (List.range' 1 (D.size - 1)).map fun p => (p, p)
noncomputable def action (w : Word) : Action := w.foldl D.advance D.identity

theorem action_snoc {w a} : D.action (w ++ [a]) = D.advance (D.action w) a := by simp [action]

theorem snoc_induction {claim : Word → Prop} (nil : claim [])
    (snoc : ∀ w a, claim w → claim (w ++ [a])) (w) : claim w := by
  rw [← w.reverse_reverse]
  induction w.reverse with
  | nil => exact nil
  | cons a w ih => simpa using snoc _ a ih

theorem mem_action {w p} : ∀ {q}, (p, q) ∈ D.action w ↔ q ≠ 0 ∧ p < D.size ∧ D.run p w = q := by
  induction w using snoc_induction with
  | nil => simp [action, identity]; grind
  | snoc w a ih => simp [action_snoc, mem_advance, ih]; grind [next_dead]

/-- `common p` holds each state that accepts some suffix which p accepts too. -/
noncomputable def coversCommon (common : Nat → Nat) : Bool :=
  below D.size fun p => below D.size fun q => bit (common p) q || !(D.accepts p && D.accepts q) &&
    below D.letters fun a => Nat.beq (D.next p a) 0 || Nat.beq (D.next q a) 0 ||
      !bit (common (D.next p a)) (D.next q a)

theorem alive {p w} (accepted : D.accepts (D.run p w) = true) : p ≠ 0 :=
  fun dead => by simp [dead] at accepted

theorem common_sound {common} (ok : D.coversCommon common = true) {v} : ∀ {p q}, p < D.size →
    q < D.size → D.accepts (D.run p v) = true → D.accepts (D.run q v) = true →
    bit (common p) q = true := by
  simp only [coversCommon, below_iff, Bool.or_eq_true, Bool.and_eq_true, Nat.beq_eq] at ok
  induction v with
  | nil => intro p q hp hq; have := ok p hp q hq; grind [run_nil]
  | cons a v ih =>
    intro p q hp hq first second
    have := ih D.next_lt D.next_lt first second
    have := D.alive (w := v) first
    have := D.alive (w := v) second
    have := D.next_foreign (p := p) (a := a)
    rcases ok p hp q hq with done | ⟨_, later⟩
    · exact done
    · have := later a; grind
end Dfa

/-- A class of the relation: a word in it, the actions of its words, and the classes that follow. -/
structure Class where
  word : Word
  actions : List Action
  after : List Nat

noncomputable def pairwise {α : Type} (test : α → α → Bool) (list : List α) : Bool :=
  List.rec true (fun x later rest => every later (test x) && rest) list

theorem pairwise_sound {α : Type} {test : α → α → Bool} {list x y} (ok : pairwise test list = true)
    (first : x ∈ list) (second : y ∈ list) : x = y ∨ test x y = true ∨ test y x = true := by
  induction list with
  | nil => cases first
  | cons z list ih =>
    have ⟨head, rest⟩ := Bool.and_eq_true_iff.1 ok
    have := every_iff.1 head
    have := ih rest
    grind

/-- The class that follows on a letter has the action that follows, unless that has no context. -/
noncomputable def Class.leads {r} (D : Dfa) (T : Tests r) (classes : Store Class) (this : Class) :
    Bool :=
  below D.letters fun a => every this.actions (fun action => (D.advance action a).isEmpty) ||
    T.same (this.word ++ [a]) (classes.get (this.after.getD a 0)).word &&
    every this.actions fun action => (D.advance action a).isEmpty ||
      (classes.get (this.after.getD a 0)).actions.contains (D.advance action a)

/-- The sets that `row` gives for the action's targets, side by side in one mask. -/
noncomputable def spread (size : Nat) (row : Nat → Nat) (action : Action) : Nat :=
  List.rec 0 (fun x _ rest => Nat.lor (Nat.shiftLeft (row x.2) (Nat.mul x.1 size)) rest) action

theorem spread_bit {size row action p q r} (listed : (p, q) ∈ action)
    (set : (row q).testBit r = true) :
    (spread size row action).testBit (p * size + r) = true := by
  induction action with
  | nil => cases listed
  | cons x action ih =>
    show (row x.2 <<< (x.1 * size) ||| spread size row action).testBit _ = true
    rcases List.mem_cons.1 listed with rfl | later <;> simp [*]

/-- The two actions take no state to states with a common suffix. -/
noncomputable def noConflict (size : Nat) (common : Nat → Nat) (first second : Action) : Bool :=
  Nat.beq (Nat.land (spread size common first) (spread size (Nat.pow 2) second)) 0

theorem noConflict_sound {size common first second p q r}
    (ok : noConflict size common first second = true)
    (one : (p, q) ∈ first) (other : (p, r) ∈ second) : bit (common q) r ≠ true := fun shared => by
  have none : (spread size common first &&& spread size (Nat.pow 2) second) = 0 :=
    Nat.eq_of_beq_eq_true ok
  have both := congrArg (·.testBit (p * size + r)) none
  simp only [Nat.testBit_and, spread_bit one (bit_eq ▸ shared),
    spread_bit (row := Nat.pow 2) other Nat.testBit_two_pow_self] at both
  simp at both

/-- Related factors lie in one class, so they act alike or share no context.
`after` lists the classes of the letters. With `empty`, class 0 is the empty word's. -/
theorem Dfa.substitutable_of {L} {D : Dfa} (same : L = D.language) {r} (T : Tests r) (empty : Bool)
    (common : Nat → Nat)
    (after : List Nat) (classes : Store Class)
    (ok : (D.coversCommon common &&
      (!empty || (classes.get 0).word.isEmpty && (classes.get 0).actions.contains D.identity) &&
      every (⟨[], [D.identity], after⟩ :: classes.entries) (Class.leads D T classes) &&
      pairwise (fun c d => !Nat.beq (T.key c.word) (T.key d.word)) classes.entries &&
      every classes.entries fun c => pairwise (noConflict D.size common) c.actions) = true) :
    substitutable L r empty := by
  subst same
  simp only [Bool.and_eq_true, every_iff] at ok
  obtain ⟨⟨⟨⟨covers, first⟩, closed⟩, distinct⟩, apart⟩ := ok
  let Holds (c : Class) (w) := D.action w ∈ c.actions ∧ ∀ z, T.key (w ++ z) = T.key (c.word ++ z)
  have step {c w a} (ok : Class.leads D T classes c = true) (holds : Holds c w)
      (alive : D.action (w ++ [a]) ≠ []) : ∃ d ∈ classes.entries, Holds d (w ++ [a]) := by
    rw [action_snoc] at alive
    have known : a < D.letters := Nat.lt_of_not_le fun foreign => by
      obtain ⟨⟨_, _⟩, listed⟩ := List.exists_mem_of_ne_nil _ alive
      simp only [mem_advance, D.next_foreign foreign] at listed; grind
    have ok := below_iff.1 ok a known
    simp only [Bool.or_eq_true, Bool.and_eq_true, every_iff, List.isEmpty_iff,
      List.contains_iff_mem] at ok
    obtain ⟨same, listed⟩ := ok.resolve_left fun dead => alive (dead _ holds.1)
    refine ⟨_, classes.get_mem _, D.action_snoc ▸ (listed _ holds.1).resolve_left alive, fun z =>
      ?_⟩
    rw [← T.key_sound (T.same_sound same z), List.append_assoc, List.append_assoc, holds.2]
  have listed (w) : empty ∨ w ≠ [] → D.action w ≠ [] → ∃ c ∈ classes.entries, Holds c w := by
    induction w using snoc_induction with
    | nil =>
      intro allowed _
      simp [show empty = true by simpa using allowed] at first
      exact ⟨_, classes.get_mem 0, first.2, by simp [first.1]⟩
    | snoc w a ih =>
      intro _ alive
      by_cases short : w = []
      · subst short
        exact step (closed _ (.head _)) ⟨.head _, fun _ => rfl⟩ alive
      · obtain ⟨c, known, holds⟩ :=
          ih (.inr short) fun dead => alive (by rw [action_snoc, dead]; rfl)
        exact step (closed c (.tail _ known)) holds alive
  intro x y allowed related u v takesX takesY
  simp only [language, run_append] at takesX takesY
  have state := D.run_lt (w := u) D.started
  have inX := D.mem_action.2 ⟨D.alive takesX, state, rfl⟩
  have inY := D.mem_action.2 ⟨D.alive takesY, state, rfl⟩
  obtain ⟨c, known, hasX, keyX⟩ := listed x (allowed.imp_right And.left) (List.ne_nil_of_mem inX)
  obtain ⟨d, known', hasY, keyY⟩ := listed y (allowed.imp_right And.right) (List.ne_nil_of_mem inY)
  have keys : T.key c.word = T.key d.word := by
    have := keyX []; have := keyY []; have := T.key_sound related; simp_all only [List.append_nil]
  obtain rfl : c = d := by simpa [keys] using pairwise_sound distinct known known'
  have shared {x y} := D.common_sound (v := v) covers (D.run_lt (w := x) state)
    (D.run_lt (w := y) state)
  rcases pairwise_sound (apart c known) hasX hasY with same | free | free
  · refine D.congruent fun p state => ?_
    have := D.mem_action (w := x) (p := p) (q := D.run p x)
    have := D.mem_action (w := y) (p := p) (q := D.run p x)
    have := D.mem_action (w := x) (p := p) (q := D.run p y)
    have := D.mem_action (w := y) (p := p) (q := D.run p y)
    clear step listed closed apart; grind only
  · exact (noConflict_sound free inX inY (shared takesX takesY)).elim
  · exact (noConflict_sound free inY inX (shared takesY takesX)).elim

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

/-! ## Claims

Each is the theorem `claim` of its own namespace. A refuted claim is stated as its negation.
The definitions above the line "Evidence" belong to the statement; the rest is proof. -/

set_option maxRecDepth 100000
set_option maxHeartbeats 0
set_option linter.unusedVariables false
noncomputable section

-- Claim: a-plus, proved
-- Theory: gallery.toml
-- Says: a⁺ is substitutable with no typing.
-- Check: substitutable(APlus, trivial())
-- Let APlus: regex("a+")
-- Letters: 0 = "a"
namespace Claims.a_plus
-- the regex a+
def L1 : Language := concat (words [[0]]) (star (words [[0]]))
-- Evidence
def G1 : Grammar := [[[.n 1, .n 2]],
  [[.t 0]],
  [[], [.n 3, .n 2]],
  [[.t 0]]]
theorem fact1 : L1 = grammar G1 :=
  (concat_eq 0 (words_eq G1 1 [[0]] (by decide +kernel)) (star_eq 2 (words_eq G1 3 [[0]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel))
def D1 : Dfa := ⟨3, 1, (packed (.one 0x28) 2 2049 1), 0x4, by decide⟩
theorem fact2 : subset (grammar G1) D1.language :=
  D1.above ⟨2, ((packed (.one 0x912) 3 1366 4) 0), (packed (.one 0x804004020) 3 1366 3)⟩ (by decide +kernel)
theorem fact3 : subset D1.language (grammar G1) :=
  D1.beneath (.two (.one ⟨1, [[.symbol (.n 0)]], (0, []), [(1, [(0, [.expand 0, .expand 0])])]⟩) (.one ⟨2, [[.symbol (.n 2)]], (0, [.expand 0]), [(1, [(0, [.expand 1, .expand 0])])]⟩)) (by decide +kernel)
theorem fact4 : L1 = D1.language :=
  fact1.trans (equal_of_subsets fact2 fact3).eq
theorem fact5 : substitutable L1 trivialRelation (empty := false) :=
  Dfa.substitutable_of fact4 Tests.trivial _ ((packed (.one 0x1b0) 3 1366 3) 0) [0] (.one ⟨[0], [[(1, 2), (2, 2)]], [0]⟩) (by decide +kernel)
-- Statement
theorem claim : substitutable L1 trivialRelation (empty := false) := fact5
end Claims.a_plus

-- Claim: a-plus-empty-factor, refuted
-- Theory: gallery.toml
-- Says: a⁺ is substitutable when the empty word counts as a factor.
-- Check: substitutable(APlus, trivial(), empty=True)
-- Let APlus: regex("a+")
-- Letters: 0 = "a"
namespace Claims.a_plus_empty_factor
-- the regex a+
def L1 : Language := concat (words [[0]]) (star (words [[0]]))
-- Evidence
def G1 : Grammar := [[[.n 1, .n 2]],
  [[.t 0]],
  [[], [.n 3, .n 2]],
  [[.t 0]]]
theorem fact1 : L1 = grammar G1 :=
  (concat_eq 0 (words_eq G1 1 [[0]] (by decide +kernel)) (star_eq 2 (words_eq G1 3 [[0]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel))
theorem fact2 : L1 [0, 0] :=
  inside_of fact1 (member _ [0, 0, 0, 1, 0, 0, 0] (by decide +kernel))
theorem fact3 : L1 [0] :=
  inside_of fact1 (member _ [0, 0, 0, 0] (by decide +kernel))
theorem fact4 : ¬ L1 [] :=
  outside_of fact1 (not_member _ ((packed (.one 0x1) 1 4097 1) 0) ⟨0, ((packed (.one 0x3) 1 4097 4) 0), (packed (.one 0x0) 1 4097 1)⟩ (by decide +kernel))
theorem fact5 : ¬ (substitutable L1 trivialRelation (empty := true)) :=
  not_substitutable [0] [] [0] [] [] [] (by decide +kernel) (Tests.related Tests.trivial [0] [] (by decide +kernel)) fact2 fact3 fact3 fact4
-- Statement
theorem claim : ¬ (substitutable L1 trivialRelation (empty := true)) := fact5
end Claims.a_plus_empty_factor

-- Claim: pair-untyped, refuted
-- Theory: gallery.toml
-- Says: {a, aa} is substitutable with no typing.
-- Check: substitutable(Pair, trivial())
-- Let Pair: words("a", "aa")
-- Letters: 0 = "a"
namespace Claims.pair_untyped
-- Evidence
theorem fact1 : (words [[0], [0, 0]]) [0] :=
  show [0] ∈ [[0], [0, 0]] from (by decide +kernel)
theorem fact2 : (words [[0], [0, 0]]) [0, 0] :=
  show [0, 0] ∈ [[0], [0, 0]] from (by decide +kernel)
theorem fact3 : ¬ (words [[0], [0, 0]]) [0, 0, 0] :=
  show [0, 0, 0] ∉ [[0], [0, 0]] from (by decide +kernel)
theorem fact4 : ¬ (substitutable (words [[0], [0, 0]]) trivialRelation (empty := false)) :=
  not_substitutable [0] [0, 0] [] [] [0] [] (by decide +kernel) (Tests.related Tests.trivial [0] [0, 0] (by decide +kernel)) fact1 fact2 fact2 fact3
-- Statement
theorem claim : ¬ (substitutable (words [[0], [0, 0]]) trivialRelation (empty := false)) := fact4
end Claims.pair_untyped

-- Claim: pair-windows, proved
-- Theory: gallery.toml
-- Says: A window makes {a, aa} substitutable once its two sides add up to 2.
-- Check: least_windows(Pair) == [(0, 2), (1, 1), (2, 0)]
-- Let Pair: words("a", "aa")
-- Letters: 0 = "a"
namespace Claims.pair_windows
-- Evidence
def G1 : Grammar := [[[.t 0], [.t 0, .t 0]]]
theorem fact1 : (words [[0], [0, 0]]) = grammar G1 :=
  (words_eq G1 0 [[0], [0, 0]] (by decide +kernel))
def D1 : Dfa := ⟨4, 1, (packed (.one 0x38) 2 2049 1), 0xc, by decide⟩
theorem fact2 : subset (grammar G1) D1.language :=
  D1.above ⟨2, ((packed (.one 0x2) 2 2049 1) 0), (packed (.one 0xc0) 4 1025 4)⟩ (by decide +kernel)
theorem fact3 : subset D1.language (grammar G1) :=
  D1.beneath (.two (.two (.one ⟨1, [[.symbol (.n 0)]], (0, []), [(1, [(0, [.expand 1]), (0, [.expand 0])])]⟩) (.one ⟨3, [[]], (0, []), [(0, [])]⟩)) (.one ⟨2, [[.symbol (.t 0)], []], (1, []), [(2, [(0, [])])]⟩)) (by decide +kernel)
theorem fact4 : (words [[0], [0, 0]]) = D1.language :=
  fact1.trans (equal_of_subsets fact2 fact3).eq
theorem fact5 : Fails (words [[0], [0, 0]]) (some 0) none :=
  Fails.no_prefix
theorem fact6 : substitutable (words [[0], [0, 0]]) (window 0 2) (empty := false) :=
  Dfa.substitutable_of fact4 (Tests.window 0 2) _ ((packed (.one 0xce60) 4 1025 4) 0) [0] (.two (.one ⟨[0], [[(1, 2), (2, 3)]], [1]⟩) (.one ⟨[0, 0], [[(1, 3)]], [1]⟩)) (by decide +kernel)
theorem fact7 : (words [[0], [0, 0]]) [0] :=
  show [0] ∈ [[0], [0, 0]] from (by decide +kernel)
theorem fact8 : (words [[0], [0, 0]]) [0, 0] :=
  show [0, 0] ∈ [[0], [0, 0]] from (by decide +kernel)
theorem fact9 : ¬ (words [[0], [0, 0]]) [0, 0, 0] :=
  show [0, 0, 0] ∉ [[0], [0, 0]] from (by decide +kernel)
theorem fact10 : Fails (words [[0], [0, 0]]) (some 1) (some 2) :=
  Fails.pumped (some 1) (some 2) [] [] [0] [0] [] [] [] [] [0] [] (by decide +kernel) (Tests.related (Tests.syntactic fact4 [[], [0], [0, 0], [0, 0, 0]] [[], [0]]) [] [] (by decide +kernel)) (Tests.related (Tests.syntactic fact4 [[], [0], [0, 0], [0, 0, 0]] [[], [0]]) [0] [0] (by decide +kernel)) (Tests.related (Tests.syntactic fact4 [[], [0], [0, 0], [0, 0, 0]] [[], [0]]) [0, 0] [0, 0] (by decide +kernel)) fact7 fact8 fact8 fact9
theorem fact11 : substitutable (words [[0], [0, 0]]) (window 1 1) (empty := false) :=
  Dfa.substitutable_of fact4 (Tests.window 1 1) _ ((packed (.one 0xce60) 4 1025 4) 0) [0] (.two (.one ⟨[0], [[(1, 2), (2, 3)]], [1]⟩) (.one ⟨[0, 0], [[(1, 3)]], [1]⟩)) (by decide +kernel)
theorem fact12 : Fails (words [[0], [0, 0]]) (some 2) (some 1) :=
  Fails.pumped (some 2) (some 1) [0] [] [0] [] [] [] [] [] [0] [] (by decide +kernel) (Tests.related (Tests.syntactic fact4 [[], [0], [0, 0], [0, 0, 0]] [[], [0]]) [0] [0] (by decide +kernel)) (Tests.related (Tests.syntactic fact4 [[], [0], [0, 0], [0, 0, 0]] [[], [0]]) [0] [0] (by decide +kernel)) (Tests.related (Tests.syntactic fact4 [[], [0], [0, 0], [0, 0, 0]] [[], [0]]) [0, 0] [0, 0] (by decide +kernel)) fact7 fact8 fact8 fact9
theorem fact13 : substitutable (words [[0], [0, 0]]) (window 2 0) (empty := false) :=
  Dfa.substitutable_of fact4 (Tests.window 2 0) _ ((packed (.one 0xce60) 4 1025 4) 0) [0] (.two (.one ⟨[0], [[(1, 2), (2, 3)]], [1]⟩) (.one ⟨[0, 0], [[(1, 3)]], [1]⟩)) (by decide +kernel)
theorem fact14 : Fails (words [[0], [0, 0]]) none (some 0) :=
  Fails.no_suffix
theorem fact15 : ∀ k l, substitutable (words [[0], [0, 0]]) (window k l) (empty := false) ↔ ∃ least ∈ ([(0, 2), (1, 1), (2, 0)] : List (Nat × Nat)), least.1 ≤ k ∧ least.2 ≤ l :=
  Staircase.exact [(0, 2), (1, 1), (2, 0)] ⟨fact5, fact6, fact10, fact11, fact12, fact13, fact14⟩
-- Statement
theorem claim : ∀ k l, substitutable (words [[0], [0, 0]]) (window k l) (empty := false) ↔ ∃ least ∈ ([(0, 2), (1, 1), (2, 0)] : List (Nat × Nat)), least.1 ≤ k ∧ least.2 ≤ l := fact15
end Claims.pair_windows

-- Claim: anbn-untyped, refuted
-- Theory: gallery.toml
-- Says: aⁿbⁿ is substitutable with no typing.
-- Check: substitutable(AnBn, trivial())
-- Let AnBn: grammar("S -> a S b | a b")
-- Letters: 0 = "a", 1 = "b"
namespace Claims.anbn_untyped
-- grammar("S -> a S b | a b"), with the nonterminals 0 = S
def G1 : Grammar := [[[.t 0, .n 0, .t 1], [.t 0, .t 1]]]
-- Evidence
theorem fact1 : (grammar G1) = grammar G1 :=
  rfl
theorem fact2 : (grammar G1) [0, 1] :=
  inside_of fact1 (member _ [1, 0, 0] (by decide +kernel))
theorem fact3 : (grammar G1) [0, 0, 1, 1] :=
  inside_of fact1 (member _ [0, 0, 1, 0, 0, 0] (by decide +kernel))
theorem fact4 : ¬ (grammar G1) [0, 0, 1, 0, 1, 1] :=
  outside_of fact1 (not_member _ ((packed (.one 0x2510) 2 2049 7) 0) ⟨3, ((packed (.one 0x7) 3 1366 1) 0), (packed (.one 0x80) 4 1025 7)⟩ (by decide +kernel))
theorem fact5 : ¬ (substitutable (grammar G1) trivialRelation (empty := false)) :=
  not_substitutable [0] [0, 0, 1] [] [1] [] [0, 1, 1] (by decide +kernel) (Tests.related Tests.trivial [0] [0, 0, 1] (by decide +kernel)) fact2 fact3 fact3 fact4
-- Statement
theorem claim : ¬ (substitutable (grammar G1) trivialRelation (empty := false)) := fact5
end Claims.anbn_untyped

-- Claim: anbn-family, proved
-- Theory: gallery.toml
-- Says: The grammar derives aⁿbⁿ for every n ≥ 1, and aⁱbʲ for no i < j.
-- Check: contains_all(AnBn, "a^n b^n", where="n >= 1")
--     and contains_none(AnBn, "a^i b^j", where="i < j")
-- Let AnBn: grammar("S -> a S b | a b")
-- Letters: 0 = "a", 1 = "b"
namespace Claims.anbn_family
-- grammar("S -> a S b | a b"), with the nonterminals 0 = S
def G1 : Grammar := [[[.t 0, .n 0, .t 1], [.t 0, .t 1]]]
-- Evidence
theorem fact1 : (grammar G1) = grammar G1 :=
  rfl
def F1 : Family := ⟨[.power 0 [] 0, .power 1 [] 1], [(.var 0), (.var 0)], 1, (.le (.number (1)) (.var 0)), [[(0, [1], 1), (1, [0, 1], 2)], [(0, [1], 1), (1, [0, 1], 2)], [(1, [0, 1], 2)]]⟩
theorem fact2 : ∀ n : Nat, (n : Int) ≥ 1 → (grammar G1) (powers [([0], n), ([1], n)]) :=
  fun n => F1.all_inside fact1 [.rule 1 (.letter 1 <| .letter 2 <| .nil) .nil, .rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .letter 2 <| .nil) .nil) (.rule 1 (.letter 1 <| .letter 2 <| .nil) .nil) <| .letter 2 <| .nil) .nil] [.peel 0, .leaf (), .peel 0, .leaf (), .leaf ()] (by decide +kernel) [n] rfl
def F2 : Family := ⟨[.power 0 [] 0, .power 1 [] 1], [(.var 0), (.var 1)], 2, (.lt (.var 0) (.var 1)), [[(0, [1], 1), (1, [0, 1], 2)], [(0, [1], 1), (1, [0, 1], 2)], [(1, [0, 1], 2)]]⟩
theorem fact3 : ∀ i j : Nat, (i : Int) < j → ¬ (grammar G1) (powers [([0], i), ([1], j)]) :=
  fun i j => F2.none_inside fact1 [((0, 0), [(2, some ⟨[1, 1], []⟩), (2, some ⟨[2, 2], [[1, 1]]⟩)]), ((0, 1), [(2, some ⟨[1, 1], [[1, 1]]⟩)])] [.leaf ([([1, 0], 0), ([-1, 0], 0), ([0, -1], 0)], [.peel 0, .leaf (), .peel 0, .peel 0, .leaf (), .peel 0, .leaf (), .leaf (), .leaf ()]), .leaf ([([1, -1], 0)], [.compare 1 0, .peel 1, .leaf (), .leaf (), .leaf ()])] (by decide +kernel) [i, j] rfl
theorem fact4 : (∀ n : Nat, (n : Int) ≥ 1 → (grammar G1) (powers [([0], n), ([1], n)])) ∧
    (∀ i j : Nat, (i : Int) < j → ¬ (grammar G1) (powers [([0], i), ([1], j)])) :=
  And.intro fact2 <| fact3
-- Statement
theorem claim : (∀ n : Nat, (n : Int) ≥ 1 → (grammar G1) (powers [([0], n), ([1], n)])) ∧
    (∀ i j : Nat, (i : Int) < j → ¬ (grammar G1) (powers [([0], i), ([1], j)])) := fact4
end Claims.anbn_family

-- Claim: equal-counts-grammars, proved
-- Theory: gallery.toml
-- Says: Two textbook grammars for equal counts give the same words.
-- Check: equal(Equal, grammar("S → aSb | bSa | SS | λ"))
-- Let Equal: grammar("S -> a S b S | b S a S | λ")
-- Letters: 0 = "a", 1 = "b"
namespace Claims.equal_counts_grammars
-- grammar("S -> a S b S | b S a S | λ"), with the nonterminals 0 = S
def G1 : Grammar := [[[.t 0, .n 0, .t 1, .n 0], [.t 1, .n 0, .t 0, .n 0], []]]
-- grammar("S → aSb | bSa | SS | λ"), with the nonterminals 0 = S
def G2 : Grammar := [[[.t 0, .n 0, .t 1], [.t 1, .n 0, .t 0], [.n 0, .n 0], []]]
-- Evidence
theorem fact1 : (grammar G1) = grammar G1 :=
  rfl
theorem fact2 : (grammar G2) = grammar G2 :=
  rfl
def G3 : Grammar := [[[.t 0, .n 0, .t 1, .n 0], [.t 1, .n 0, .t 0, .n 0], []],
  [[.t 0, .n 1, .t 1], [.t 1, .n 1, .t 0], [.n 1, .n 1], []]]
def I1 : Induction := ⟨G3, [0, 1], 0x3, (.one ⟨0, [.n 0], 1, 0, [0], [([.t 0, .n 0, .t 1, .n 0], [⟨3, 1, 1, .lemma 0⟩, ⟨1, 1, 1, .lemma 0⟩, ⟨0, 3, 1, .body 0⟩, ⟨0, 2, 1, .body 2⟩]), ([.t 0, .n 0, .t 1], [⟨1, 1, 1, .lemma 0⟩, ⟨0, 3, 1, .body 0⟩]), ([.t 0, .t 1, .n 0], [⟨2, 1, 1, .lemma 0⟩, ⟨0, 2, 1, .body 0⟩, ⟨0, 2, 1, .body 2⟩]), ([.t 0, .t 1], [⟨0, 2, 1, .body 0⟩]), ([.t 1, .n 0, .t 0, .n 0], [⟨3, 1, 1, .lemma 0⟩, ⟨1, 1, 1, .lemma 0⟩, ⟨0, 3, 1, .body 1⟩, ⟨0, 2, 1, .body 2⟩]), ([.t 1, .n 0, .t 0], [⟨1, 1, 1, .lemma 0⟩, ⟨0, 3, 1, .body 1⟩]), ([.t 1, .t 0, .n 0], [⟨2, 1, 1, .lemma 0⟩, ⟨0, 2, 1, .body 1⟩, ⟨0, 2, 1, .body 2⟩]), ([.t 1, .t 0], [⟨0, 2, 1, .body 1⟩])]⟩)⟩
theorem fact3 : subset (grammar G1) (grammar G2) :=
  I1.sound (inner := 0) (outer := 1) (copy_eq G3 0 fact1 (by decide +kernel)) (copy_eq G3 1 fact2 (by decide +kernel)) 1 [⟨0, 1, 1, .lemma 0⟩] (by decide +kernel)
def G4 : Grammar := [[[.t 0, .n 0, .t 1], [.t 1, .n 0, .t 0], [.n 0, .n 0], []],
  [[.t 0, .n 1, .t 1, .n 1], [.t 1, .n 1, .t 0, .n 1], []]]
def I2 : Induction := ⟨G4, [0, 1], 0x3, (.two (.one ⟨0, [.n 1, .n 1], 1, 0, [1], [([.t 0, .n 1, .t 1, .n 1], [⟨3, 2, 1, .lemma 0⟩, ⟨0, 4, 1, .body 0⟩]), ([.t 0, .n 1, .t 1], [⟨0, 4, 1, .body 0⟩]), ([.t 0, .t 1, .n 1], [⟨2, 2, 1, .lemma 0⟩, ⟨0, 3, 1, .body 0⟩]), ([.t 0, .t 1], [⟨0, 3, 1, .body 0⟩]), ([.t 1, .n 1, .t 0, .n 1], [⟨3, 2, 1, .lemma 0⟩, ⟨0, 4, 1, .body 1⟩]), ([.t 1, .n 1, .t 0], [⟨0, 4, 1, .body 1⟩]), ([.t 1, .t 0, .n 1], [⟨2, 2, 1, .lemma 0⟩, ⟨0, 3, 1, .body 1⟩]), ([.t 1, .t 0], [⟨0, 3, 1, .body 1⟩])]⟩) (.one ⟨1, [.n 0], 1, 0, [0], [([.t 0, .n 0, .t 1], [⟨1, 1, 1, .lemma 1⟩, ⟨0, 3, 1, .body 0⟩]), ([.t 0, .t 1], [⟨0, 2, 1, .body 0⟩]), ([.t 1, .n 0, .t 0], [⟨1, 1, 1, .lemma 1⟩, ⟨0, 3, 1, .body 1⟩]), ([.t 1, .t 0], [⟨0, 2, 1, .body 1⟩]), ([.n 0, .n 0], [⟨0, 1, 1, .lemma 1⟩, ⟨1, 1, 1, .lemma 1⟩, ⟨0, 2, 1, .lemma 0⟩])]⟩))⟩
theorem fact4 : subset (grammar G2) (grammar G1) :=
  I2.sound (inner := 0) (outer := 1) (copy_eq G4 0 fact2 (by decide +kernel)) (copy_eq G4 1 fact1 (by decide +kernel)) 2 [⟨0, 1, 1, .lemma 1⟩] (by decide +kernel)
theorem fact5 : equal (grammar G1) (grammar G2) :=
  equal_of_subsets fact3 fact4
-- Statement
theorem claim : equal (grammar G1) (grammar G2) := fact5
end Claims.equal_counts_grammars

-- Claim: regular-in-disguise, proved
-- Theory: gallery.toml
-- Says: A self-embedding grammar can have a regular language: this one derives the words of even length.
-- Check: regular(grammar("S → aSa | aSb | bSa | bSb | λ"))
-- Letters: 0 = "a", 1 = "b"
namespace Claims.regular_in_disguise
-- grammar("S → aSa | aSb | bSa | bSb | λ"), with the nonterminals 0 = S
def G1 : Grammar := [[[.t 0, .n 0, .t 0], [.t 0, .n 0, .t 1], [.t 1, .n 0, .t 0], [.t 1, .n 0, .t 1], []]]
-- Evidence
theorem fact1 : (grammar G1) = grammar G1 :=
  rfl
def D1 : Dfa := ⟨3, 2, (packed (.one 0x5a0) 2 2049 2), 0x2, by decide⟩
theorem fact2 : subset (grammar G1) D1.language :=
  D1.above ⟨2, ((packed (.one 0x6) 3 1366 1) 0), (packed (.one 0x110) 3 1366 3)⟩ (by decide +kernel)
def G2 : Grammar := [[[.t 0, .n 1], [.t 1, .n 1], []],
  [[.t 0, .n 0], [.t 1, .n 0]]]
def G3 : Grammar := [[[.t 0, .n 1], [.t 1, .n 1], []],
  [[.t 0, .n 0], [.t 1, .n 0]],
  [[.t 0, .n 2, .t 0], [.t 0, .n 2, .t 1], [.t 1, .n 2, .t 0], [.t 1, .n 2, .t 1], []],
  [[.n 2]],
  [[.t 0], [.t 1], [.t 0, .n 2], [.t 1, .n 2]]]
def I1 : Induction := ⟨G3, [3, 0, 2], 0x1f, (.two (.two (.two (.two (.two (.one ⟨0, [.n 4, .t 0], 2, 0, [4], [([.t 0], [⟨0, 2, 2, .body 0⟩]), ([.t 1], [⟨0, 2, 2, .body 2⟩]), ([.t 0, .n 2], [⟨0, 3, 2, .body 0⟩]), ([.t 1, .n 2], [⟨0, 3, 2, .body 2⟩])]⟩) (.one ⟨16, [.n 3, .t 0, .n 2], 4, 0, [3], [([.n 2], [⟨0, 2, 4, .lemma 13⟩, ⟨0, 2, 4, .lemma 15⟩])]⟩)) (.one ⟨8, [.n 1], 4, 0, [1], [([.t 0, .n 0], [⟨1, 1, 3, .lemma 12⟩, ⟨0, 2, 4, .lemma 6⟩]), ([.t 0], [⟨0, 1, 4, .body 0⟩]), ([.t 1, .n 0], [⟨1, 1, 3, .lemma 12⟩, ⟨0, 2, 4, .lemma 7⟩]), ([.t 1], [⟨0, 1, 4, .body 1⟩])]⟩)) (.two (.two (.one ⟨4, [.t 1, .n 4], 2, 1, [4], [([.t 0], [⟨0, 2, 2, .body 2⟩]), ([.t 1], [⟨0, 2, 2, .body 3⟩]), ([.t 0, .n 2], [⟨0, 2, 2, .body 2⟩, ⟨0, 1, 3, .body 0⟩, ⟨0, 2, 2, .lemma 2⟩]), ([.t 1, .n 2], [⟨0, 2, 2, .body 3⟩, ⟨0, 1, 3, .body 0⟩, ⟨0, 2, 2, .lemma 2⟩])]⟩) (.one ⟨20, [.n 2, .n 4], 4, 1, [4], [([.t 0], [⟨0, 2, 4, .lemma 13⟩]), ([.t 1], [⟨0, 2, 4, .lemma 17⟩]), ([.t 0, .n 2], [⟨0, 2, 4, .lemma 13⟩, ⟨0, 2, 4, .lemma 15⟩]), ([.t 1, .n 2], [⟨0, 2, 4, .lemma 17⟩, ⟨0, 2, 4, .lemma 15⟩])]⟩)) (.one ⟨12, [.n 0], 3, 0, [0], [([.t 0, .n 1], [⟨1, 1, 4, .lemma 8⟩, ⟨0, 2, 3, .lemma 10⟩]), ([.t 1, .n 1], [⟨1, 1, 4, .lemma 8⟩, ⟨0, 2, 3, .lemma 11⟩])]⟩))) (.two (.two (.two (.one ⟨2, [.n 3, .n 2], 2, 1, [2], [([.t 0, .n 2, .t 0], [⟨1, 2, 4, .body 2⟩, ⟨0, 2, 4, .lemma 21⟩, ⟨0, 2, 2, .lemma 0⟩]), ([.t 0, .t 0], [⟨0, 2, 4, .lemma 14⟩, ⟨0, 2, 2, .lemma 0⟩]), ([.t 0, .n 2, .t 1], [⟨0, 3, 4, .lemma 16⟩, ⟨0, 2, 2, .lemma 1⟩]), ([.t 0, .t 1], [⟨0, 2, 4, .lemma 14⟩, ⟨0, 2, 2, .lemma 1⟩]), ([.t 1, .n 2, .t 0], [⟨1, 2, 4, .body 3⟩, ⟨0, 2, 4, .lemma 21⟩, ⟨0, 2, 2, .lemma 0⟩]), ([.t 1, .t 0], [⟨0, 2, 4, .lemma 18⟩, ⟨0, 2, 2, .lemma 0⟩]), ([.t 1, .n 2, .t 1], [⟨0, 3, 4, .lemma 19⟩, ⟨0, 2, 2, .lemma 1⟩]), ([.t 1, .t 1], [⟨0, 2, 4, .lemma 18⟩, ⟨0, 2, 2, .lemma 1⟩])]⟩) (.one ⟨18, [.n 3, .t 1], 4, 0, [3], [([.n 2], [⟨0, 2, 4, .lemma 17⟩])]⟩)) (.one ⟨10, [.t 0, .n 4], 3, 1, [4], [([.t 0], [⟨0, 2, 2, .body 0⟩, ⟨0, 1, 3, .body 0⟩]), ([.t 1], [⟨0, 2, 2, .body 1⟩, ⟨0, 1, 3, .body 0⟩]), ([.t 0, .n 2], [⟨0, 2, 2, .body 0⟩, ⟨0, 2, 3, .lemma 9⟩]), ([.t 1, .n 2], [⟨0, 2, 2, .body 1⟩, ⟨0, 2, 3, .lemma 9⟩])]⟩)) (.two (.one ⟨6, [.t 0, .n 3], 4, 1, [3], [([.n 2], [⟨0, 2, 4, .body 2⟩])]⟩) (.one ⟨14, [.n 3, .t 0], 4, 0, [3], [([.n 2], [⟨0, 2, 4, .lemma 13⟩])]⟩)))) (.two (.two (.two (.two (.one ⟨1, [.n 4, .t 1], 2, 0, [4], [([.t 0], [⟨0, 2, 2, .body 1⟩]), ([.t 1], [⟨0, 2, 2, .body 3⟩]), ([.t 0, .n 2], [⟨0, 3, 2, .body 1⟩]), ([.t 1, .n 2], [⟨0, 3, 2, .body 3⟩])]⟩) (.one ⟨17, [.n 2, .t 1], 4, 0, [2], [([.t 0, .n 2, .t 0], [⟨1, 2, 4, .lemma 13⟩, ⟨1, 2, 2, .lemma 1⟩, ⟨0, 2, 4, .body 2⟩]), ([.t 0, .t 0], [⟨1, 2, 2, .body 1⟩, ⟨0, 2, 4, .body 2⟩]), ([.t 0, .n 2, .t 1], [⟨1, 2, 4, .lemma 17⟩, ⟨1, 2, 2, .lemma 1⟩, ⟨0, 2, 4, .body 2⟩]), ([.t 0, .t 1], [⟨1, 2, 2, .body 3⟩, ⟨0, 2, 4, .body 2⟩]), ([.t 1, .n 2, .t 0], [⟨1, 2, 4, .lemma 13⟩, ⟨1, 2, 2, .lemma 1⟩, ⟨0, 2, 4, .body 3⟩]), ([.t 1, .t 0], [⟨1, 2, 2, .body 1⟩, ⟨0, 2, 4, .body 3⟩]), ([.t 1, .n 2, .t 1], [⟨1, 2, 4, .lemma 17⟩, ⟨1, 2, 2, .lemma 1⟩, ⟨0, 2, 4, .body 3⟩]), ([.t 1, .t 1], [⟨1, 2, 2, .body 3⟩, ⟨0, 2, 4, .body 3⟩])]⟩)) (.one ⟨9, [.n 2, .n 2], 3, 1, [2], [([.t 0, .n 2, .t 0], [⟨0, 2, 4, .lemma 13⟩, ⟨0, 2, 4, .lemma 15⟩, ⟨0, 2, 2, .lemma 0⟩, ⟨0, 1, 3, .body 0⟩]), ([.t 0, .t 0], [⟨0, 2, 4, .lemma 13⟩, ⟨0, 2, 2, .lemma 0⟩, ⟨0, 1, 3, .body 0⟩]), ([.t 0, .n 2, .t 1], [⟨0, 2, 4, .lemma 13⟩, ⟨0, 2, 4, .lemma 15⟩, ⟨0, 2, 2, .lemma 1⟩, ⟨0, 1, 3, .body 0⟩]), ([.t 0, .t 1], [⟨0, 2, 4, .lemma 13⟩, ⟨0, 2, 2, .lemma 1⟩, ⟨0, 1, 3, .body 0⟩]), ([.t 1, .n 2, .t 0], [⟨0, 2, 4, .lemma 17⟩, ⟨0, 2, 4, .lemma 15⟩, ⟨0, 2, 2, .lemma 0⟩, ⟨0, 1, 3, .body 0⟩]), ([.t 1, .t 0], [⟨0, 2, 4, .lemma 17⟩, ⟨0, 2, 2, .lemma 0⟩, ⟨0, 1, 3, .body 0⟩]), ([.t 1, .n 2, .t 1], [⟨0, 2, 4, .lemma 17⟩, ⟨0, 2, 4, .lemma 15⟩, ⟨0, 2, 2, .lemma 1⟩, ⟨0, 1, 3, .body 0⟩]), ([.t 1, .t 1], [⟨0, 2, 4, .lemma 17⟩, ⟨0, 2, 2, .lemma 1⟩, ⟨0, 1, 3, .body 0⟩])]⟩)) (.two (.two (.one ⟨5, [.n 0], 2, 0, [0], [([.t 0, .n 1], [⟨0, 2, 2, .lemma 3⟩]), ([.t 1, .n 1], [⟨1, 1, 4, .lemma 8⟩, ⟨0, 2, 2, .lemma 4⟩])]⟩) (.one ⟨21, [.n 3, .n 4], 4, 0, [3], [([.n 2], [⟨0, 2, 4, .lemma 20⟩])]⟩)) (.one ⟨13, [.n 2, .t 0], 4, 0, [2], [([.t 0, .n 2, .t 0], [⟨1, 2, 4, .lemma 13⟩, ⟨1, 2, 2, .lemma 0⟩, ⟨0, 2, 4, .body 2⟩]), ([.t 0, .t 0], [⟨1, 2, 2, .body 0⟩, ⟨0, 2, 4, .body 2⟩]), ([.t 0, .n 2, .t 1], [⟨1, 2, 4, .lemma 17⟩, ⟨1, 2, 2, .lemma 0⟩, ⟨0, 2, 4, .body 2⟩]), ([.t 0, .t 1], [⟨1, 2, 2, .body 2⟩, ⟨0, 2, 4, .body 2⟩]), ([.t 1, .n 2, .t 0], [⟨1, 2, 4, .lemma 13⟩, ⟨1, 2, 2, .lemma 0⟩, ⟨0, 2, 4, .body 3⟩]), ([.t 1, .t 0], [⟨1, 2, 2, .body 0⟩, ⟨0, 2, 4, .body 3⟩]), ([.t 1, .n 2, .t 1], [⟨1, 2, 4, .lemma 17⟩, ⟨1, 2, 2, .lemma 0⟩, ⟨0, 2, 4, .body 3⟩]), ([.t 1, .t 1], [⟨1, 2, 2, .body 2⟩, ⟨0, 2, 4, .body 3⟩])]⟩))) (.two (.two (.two (.one ⟨3, [.t 0, .n 1], 2, 1, [1], [([.t 0, .n 0], [⟨0, 2, 2, .body 0⟩, ⟨0, 1, 3, .body 0⟩, ⟨1, 1, 2, .lemma 5⟩, ⟨0, 2, 2, .lemma 2⟩]), ([.t 0], [⟨0, 2, 2, .body 0⟩]), ([.t 1, .n 0], [⟨0, 2, 2, .body 1⟩, ⟨0, 1, 3, .body 0⟩, ⟨1, 1, 2, .lemma 5⟩, ⟨0, 2, 2, .lemma 2⟩]), ([.t 1], [⟨0, 2, 2, .body 1⟩])]⟩) (.one ⟨19, [.n 3, .t 1, .n 2], 4, 0, [3], [([.n 2], [⟨0, 2, 4, .lemma 17⟩, ⟨0, 2, 4, .lemma 15⟩])]⟩)) (.one ⟨11, [.t 1, .n 4], 3, 1, [4], [([.t 0], [⟨0, 2, 2, .body 2⟩, ⟨0, 1, 3, .body 0⟩]), ([.t 1], [⟨0, 2, 2, .body 3⟩, ⟨0, 1, 3, .body 0⟩]), ([.t 0, .n 2], [⟨0, 2, 2, .body 2⟩, ⟨0, 2, 3, .lemma 9⟩]), ([.t 1, .n 2], [⟨0, 2, 2, .body 3⟩, ⟨0, 2, 3, .lemma 9⟩])]⟩)) (.two (.one ⟨7, [.t 1, .n 3], 4, 1, [3], [([.n 2], [⟨0, 2, 4, .body 3⟩])]⟩) (.one ⟨15, [.n 4, .n 2], 4, 0, [4], [([.t 0], [⟨0, 2, 4, .body 2⟩]), ([.t 1], [⟨0, 2, 4, .body 3⟩]), ([.t 0, .n 2], [⟨1, 2, 3, .lemma 9⟩, ⟨0, 2, 4, .lemma 6⟩]), ([.t 1, .n 2], [⟨1, 2, 3, .lemma 9⟩, ⟨0, 2, 4, .lemma 7⟩])]⟩)))))⟩
theorem fact3 : subset D1.language (grammar G2) :=
  D1.beneath (.two (.one ⟨1, [[.symbol (.n 0)]], (0, [.expand 2]), [(1, [(0, [.expand 0])]), (1, [(0, [.expand 1])])]⟩) (.one ⟨2, [[.symbol (.n 1)]], (0, []), [(0, [(0, [.expand 0])]), (0, [(0, [.expand 1])])]⟩)) (by decide +kernel)
theorem fact4 : (grammar G1) = D1.language :=
  fact1.trans (equal_of_subsets fact2 (subset.trans fact3 (I1.sound (inner := 0) (outer := 2) (copy_eq G3 0 (Eq.refl (grammar G2)) (by decide +kernel)) (copy_eq G3 2 (Eq.refl (grammar G1)) (by decide +kernel)) 22 [⟨0, 1, 2, .lemma 5⟩] (by decide +kernel)))).eq
theorem fact5 : regular (grammar G1) :=
  Dfa.is_regular _ fact4
-- Statement
theorem claim : regular (grammar G1) := fact5
end Claims.regular_in_disguise

-- Claim: blocks-window, refuted
-- Theory: gallery.toml
-- Says: The window that works for aⁿbⁿ works for {aⁿbⁿ}* too.
-- Check: substitutable(Blocks, window(1, 1))
-- Let AnBn: grammar("S -> a S b | a b")
-- Let Blocks: star(AnBn)
-- Letters: 0 = "a", 1 = "b"
namespace Claims.blocks_window
-- grammar("S -> a S b | a b"), with the nonterminals 0 = S
def G1 : Grammar := [[[.t 0, .n 0, .t 1], [.t 0, .t 1]]]
-- Evidence
theorem fact1 : (grammar G1) = grammar G1 :=
  rfl
def G2 : Grammar := [[[], [.n 1, .n 0]],
  [[.t 0, .n 1, .t 1], [.t 0, .t 1]]]
theorem fact2 : (star (grammar G1)) = grammar G2 :=
  (star_eq 0 (copy_eq G2 1 fact1 (by decide +kernel)) (by decide +kernel))
theorem fact3 : (star (grammar G1)) [0, 1] :=
  inside_of fact2 (member _ [1, 1, 0, 0, 0] (by decide +kernel))
theorem fact4 : (star (grammar G1)) [0, 1, 0, 1] :=
  inside_of fact2 (member _ [1, 1, 0, 0, 1, 1, 0, 0, 0] (by decide +kernel))
theorem fact5 : (star (grammar G1)) [0, 0, 1, 1] :=
  inside_of fact2 (member _ [1, 0, 0, 1, 0, 0, 0, 0] (by decide +kernel))
theorem fact6 : ¬ (star (grammar G1)) [0, 0, 1, 0, 1, 1] :=
  outside_of fact2 (not_member _ ((packed (.one 0x2510) 2 2049 7) 0) ⟨3, ((packed (.one 0x39) 3 1366 2) 0), (packed (.one 0x800000001) 4 1025 7)⟩ (by decide +kernel))
theorem fact7 : ¬ (substitutable (star (grammar G1)) (window 1 1) (empty := false)) :=
  not_substitutable [0, 1] [0, 1, 0, 1] [] [] [0] [1] (by decide +kernel) (Tests.related (Tests.window 1 1) [0, 1] [0, 1, 0, 1] (by decide +kernel)) fact3 fact4 fact5 fact6
-- Statement
theorem claim : ¬ (substitutable (star (grammar G1)) (window 1 1) (empty := false)) := fact7
end Claims.blocks_window

-- Claim: blocks-no-window, proved
-- Theory: gallery.toml
-- Says: No window of any width works for {aⁿbⁿ}*.
-- Check: not some_window(Blocks)
-- Let AnBn: grammar("S -> a S b | a b")
-- Let Blocks: star(AnBn)
-- Letters: 0 = "a", 1 = "b"
namespace Claims.blocks_no_window
-- grammar("S -> a S b | a b"), with the nonterminals 0 = S
def G1 : Grammar := [[[.t 0, .n 0, .t 1], [.t 0, .t 1]]]
-- Evidence
theorem fact1 : (grammar G1) = grammar G1 :=
  rfl
def G2 : Grammar := [[[], [.n 1, .n 0]],
  [[.t 0, .n 1, .t 1], [.t 0, .t 1]]]
theorem fact2 : (star (grammar G1)) = grammar G2 :=
  (star_eq 0 (copy_eq G2 1 fact1 (by decide +kernel)) (by decide +kernel))
def F1 : Family := ⟨[.power 0 [] 0, .power 1 [] 1], [(.add (.var 0) (.number (1))), (.add (.var 0) (.number (1)))], 1, (.eq (.number (0)) (.number (0))), [[(0, [1], 1), (1, [0, 1], 2)], [(0, [1], 1), (1, [0, 1], 2)], [(1, [0, 1], 2)]]⟩
theorem fact3 : ∀ n : Nat, (star (grammar G1)) (powers [([0], n + 1), ([1], n + 1)]) :=
  fun n => F1.all_inside fact2 [.rule 1 (.rule 1 (.letter 1 <| .letter 2 <| .nil) <| .rule 0 (.nil) <| .nil) .nil, .rule 1 (.rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .letter 2 <| .nil) .nil) (.rule 1 (.letter 1 <| .letter 2 <| .nil) .nil) <| .letter 2 <| .nil) <| .rule 0 (.nil) <| .nil) .nil] [.peel 0, .leaf (), .leaf ()] (by decide +kernel) [n] rfl rfl
def F2 : Family := ⟨[.power 0 [] 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3], [(.add (.var 0) (.number (1))), (.add (.var 0) (.number (1))), (.add (.var 0) (.number (1))), (.add (.var 0) (.number (1)))], 1, (.eq (.number (0)) (.number (0))), [[(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 0, 0, 1], 4)]]⟩
theorem fact4 : ∀ n : Nat, (star (grammar G1)) (powers [([0], n + 1), ([1], n + 1), ([0], n + 1), ([1], n + 1)]) :=
  fun n => F2.all_inside fact2 [.rule 1 (.rule 1 (.letter 1 <| .letter 2 <| .nil) <| .rule 1 (.rule 1 (.letter 3 <| .letter 4 <| .nil) <| .rule 0 (.nil) <| .nil) <| .nil) .nil, .rule 1 (.rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .letter 2 <| .nil) .nil) (.rule 1 (.letter 1 <| .letter 2 <| .nil) .nil) <| .letter 2 <| .nil) <| .rule 1 (.rule 0 (.letter 3 <| .pumped (.rule 0 (.letter 3 <| .hole <| .letter 4 <| .nil) .nil) (.rule 1 (.letter 3 <| .letter 4 <| .nil) .nil) <| .letter 4 <| .nil) <| .rule 0 (.nil) <| .nil) <| .nil) .nil] [.peel 0, .leaf (), .leaf ()] (by decide +kernel) [n] rfl rfl
def F3 : Family := ⟨[.letter 0, .power 0 [] 0, .power 1 [] 1, .letter 1], [(.add (.var 0) (.number (1))), (.add (.var 0) (.number (1)))], 1, (.eq (.number (0)) (.number (0))), [[(0, [], 1)], [(0, [1], 2), (1, [0, 1], 3), (1, [], 4)], [(0, [1], 2), (1, [0, 1], 3), (1, [], 4)], [(1, [0, 1], 3), (1, [], 4)], []]⟩
theorem fact5 : ∀ n : Nat, (star (grammar G1)) (powers [([0], 1), ([0], n + 1), ([1], n + 1), ([1], 1)]) :=
  fun n => F3.all_inside fact2 [.rule 1 (.rule 0 (.letter 1 <| .rule 1 (.letter 2 <| .letter 3 <| .nil) <| .letter 4 <| .nil) <| .rule 0 (.nil) <| .nil) .nil, .rule 1 (.rule 0 (.letter 1 <| .rule 0 (.letter 2 <| .pumped (.rule 0 (.letter 2 <| .hole <| .letter 3 <| .nil) .nil) (.rule 1 (.letter 2 <| .letter 3 <| .nil) .nil) <| .letter 3 <| .nil) <| .letter 4 <| .nil) <| .rule 0 (.nil) <| .nil) .nil] [.peel 0, .leaf (), .leaf ()] (by decide +kernel) [n] rfl rfl
def F4 : Family := ⟨[.letter 0, .power 0 [] 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3, .letter 1], [(.add (.var 0) (.number (1))), (.add (.var 0) (.number (1))), (.add (.var 0) (.number (1))), (.add (.var 0) (.number (1)))], 1, (.eq (.number (0)) (.number (0))), [[(0, [], 1)], [(0, [1], 2), (1, [0, 1], 3), (0, [0, 0, 1], 4), (1, [0, 0, 0, 1], 5), (1, [], 6)], [(0, [1], 2), (1, [0, 1], 3), (0, [0, 0, 1], 4), (1, [0, 0, 0, 1], 5), (1, [], 6)], [(1, [0, 1], 3), (0, [0, 0, 1], 4), (1, [0, 0, 0, 1], 5), (1, [], 6)], [(0, [0, 0, 1], 4), (1, [0, 0, 0, 1], 5), (1, [], 6)], [(1, [0, 0, 0, 1], 5), (1, [], 6)], []]⟩
theorem fact6 : ∀ n : Nat, ¬ (star (grammar G1)) (powers [([0], 1), ([0], n + 1), ([1], n + 1), ([0], n + 1), ([1], n + 1), ([1], 1)]) :=
  fun n => F4.none_inside fact2 [((0, 0), [(0, none), (3, none), (5, none), (6, some ⟨[0, 0, 0, 0], []⟩), (6, some ⟨[1, 1, 0, 0], []⟩), (6, some ⟨[1, 0, 0, 1], []⟩), (6, some ⟨[0, 0, 1, 1], []⟩), (6, some ⟨[0, 1, 1, 0], []⟩), (6, some ⟨[1, 2, 1, 0], []⟩), (6, some ⟨[2, 2, 0, 0], [[1, 1, 0, 0]]⟩), (6, some ⟨[2, 1, 0, 1], [[1, 1, 0, 0]]⟩), (6, some ⟨[2, 0, 0, 2], [[1, 0, 0, 1]]⟩), (6, some ⟨[1, 0, 1, 2], [[1, 0, 0, 1]]⟩), (6, some ⟨[0, 0, 2, 2], [[0, 0, 1, 1]]⟩), (6, some ⟨[0, 1, 2, 1], [[0, 0, 1, 1]]⟩), (6, some ⟨[3, 1, 0, 2], [[1, 0, 0, 1], [1, 1, 0, 0]]⟩), (6, some ⟨[1, 0, 2, 3], [[1, 0, 0, 1], [0, 0, 1, 1]]⟩), (6, some ⟨[1, 2, 2, 1], [[0, 0, 1, 1]]⟩), (6, some ⟨[2, 3, 1, 0], [[1, 1, 0, 0]]⟩), (6, some ⟨[2, 3, 2, 1], [[0, 0, 1, 1], [1, 1, 0, 0]]⟩)]), ((1, 0), [(3, some ⟨[0, 1, 0, 0], []⟩), (3, some ⟨[1, 2, 0, 0], []⟩), (3, some ⟨[2, 3, 0, 0], [[1, 1, 0, 0]]⟩), (5, none), (6, some ⟨[0, 0, 0, 0], []⟩), (6, some ⟨[1, 1, 0, 0], []⟩), (6, some ⟨[1, 0, 0, 1], []⟩), (6, some ⟨[0, 0, 1, 1], []⟩), (6, some ⟨[2, 2, 0, 0], [[1, 1, 0, 0]]⟩), (6, some ⟨[2, 1, 0, 1], [[1, 1, 0, 0]]⟩), (6, some ⟨[2, 0, 0, 2], [[1, 0, 0, 1]]⟩), (6, some ⟨[1, 0, 1, 2], [[1, 0, 0, 1]]⟩), (6, some ⟨[0, 0, 2, 2], [[0, 0, 1, 1]]⟩), (6, some ⟨[3, 1, 0, 2], [[1, 0, 0, 1], [1, 1, 0, 0]]⟩), (6, some ⟨[1, 0, 2, 3], [[1, 0, 0, 1], [0, 0, 1, 1]]⟩)]), ((1, 1), [(3, some ⟨[1, 1, 0, 0], []⟩), (3, some ⟨[2, 2, 0, 0], [[1, 1, 0, 0]]⟩), (5, some ⟨[1, 0, 0, 1], []⟩), (5, some ⟨[0, 0, 1, 1], []⟩), (5, some ⟨[2, 1, 0, 1], [[1, 1, 0, 0]]⟩), (5, some ⟨[2, 0, 0, 2], [[1, 0, 0, 1]]⟩), (5, some ⟨[1, 0, 1, 2], [[1, 0, 0, 1]]⟩), (5, some ⟨[0, 0, 2, 2], [[0, 0, 1, 1]]⟩), (5, some ⟨[3, 1, 0, 2], [[1, 0, 0, 1], [1, 1, 0, 0]]⟩), (5, some ⟨[1, 0, 2, 3], [[1, 0, 0, 1], [0, 0, 1, 1]]⟩), (6, none)]), ((1, 2), [(3, some ⟨[1, 1, 0, 0], [[1, 1, 0, 0]]⟩), (5, some ⟨[1, 0, 0, 1], [[1, 0, 0, 1]]⟩), (5, some ⟨[0, 0, 1, 1], [[1, 0, 0, 1]]⟩), (5, some ⟨[2, 1, 0, 1], [[1, 0, 0, 1], [1, 1, 0, 0]]⟩), (5, some ⟨[0, 0, 2, 2], [[1, 0, 0, 1], [0, 0, 1, 1]]⟩), (6, none)]), ((1, 4), [(5, some ⟨[0, 0, 1, 1], [[0, 0, 1, 1]]⟩), (6, none)]), ((0, 3), [(3, none), (5, none), (6, some ⟨[0, 0, 1, 0], []⟩), (6, some ⟨[0, 0, 2, 1], [[0, 0, 1, 1]]⟩)]), ((0, 5), [(5, none)]), ((0, 6), [(6, some ⟨[0, 0, 0, 0], []⟩)]), ((1, 3), [(5, none), (6, some ⟨[0, 0, 1, 0], []⟩), (6, some ⟨[0, 0, 2, 1], [[0, 0, 1, 1]]⟩)]), ((1, 5), []), ((1, 6), [])] [.leaf ([([-1, 0, 0, 0], 0)], [.leaf ()]), .leaf ([([0, 0, -1, 0], 0)], [.leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.leaf ()]), .leaf ([([-1, 0, 0, 0], 0)], [.leaf ()]), .leaf ([([-1, 0, 0, 0], 0)], [.leaf ()]), .leaf ([([0, 0, 0, -1], 0)], [.leaf ()]), .leaf ([([0, 0, -1, 0], 0)], [.leaf ()]), .leaf ([([1, -1, 0, 0], 0)], [.leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.leaf ()]), .leaf ([([-1, 0, 0, 0], 0)], [.leaf ()]), .leaf ([([1, -1, 0, 0], 0)], [.leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.leaf ()]), .leaf ([([0, 0, 1, -1], 0)], [.leaf ()]), .leaf ([([-1, 1, 0, 0], 0)], [.leaf ()]), .leaf ([([-1, 1, 0, 0], 0)], [.leaf ()])] (by decide +kernel) [n] rfl rfl
theorem fact7 : Fails (star (grammar G1)) none none :=
  Fails.growing none none (fun n => [([0], n + 1), ([1], n + 1)]) (fun n => [([0], n + 1), ([1], n + 1), ([0], n + 1), ([1], n + 1)]) (fun n => []) (fun n => []) (fun n => [([0], 1)]) (fun n => [([1], 1)]) (begins_first [] [0] (fun n => n + 1) (fun n => [([1], n + 1)]) (by omega)) (begins_first [] [0] (fun n => n + 1) (fun n => [([1], n + 1), ([0], n + 1), ([1], n + 1)]) (by omega)) (begins_last [] [1] (fun n => n + 1) (fun n => [([0], n + 1)]) (by omega)) (begins_last [] [1] (fun n => n + 1) (fun n => [([0], n + 1), ([1], n + 1), ([0], n + 1)]) (by omega)) (by decide +kernel) (by decide +kernel) fact3 fact4 fact5 fact6
theorem fact8 : ¬ (∃ k l, substitutable (star (grammar G1)) (window k l) (empty := false)) :=
  fact7.all
-- Statement
theorem claim : ¬ (∃ k l, substitutable (star (grammar G1)) (window k l) (empty := false)) := fact8
end Claims.blocks_no_window

-- Claim: dyck-windows, proved
-- Theory: gallery.toml
-- Says: No window makes the Dyck language substitutable.
-- Check: not some_window(Dyck)
-- Let Dyck: grammar("S -> a S b S | λ")
-- Letters: 0 = "a", 1 = "b"
namespace Claims.dyck_windows
-- grammar("S -> a S b S | λ"), with the nonterminals 0 = S
def G1 : Grammar := [[[.t 0, .n 0, .t 1, .n 0], []]]
-- Evidence
theorem fact1 : (grammar G1) = grammar G1 :=
  rfl
def F1 : Family := ⟨[.letter 0, .power 0 [1] 0, .letter 1], [(.add (.var 0) (.number (2)))], 1, (.eq (.number (0)) (.number (0))), [[(0, [], 1)], [(0, [1], 2), (1, [], 4)], [(1, [], 3)], [(0, [1], 2), (1, [], 4)], []]⟩
theorem fact2 : ∀ n : Nat, (grammar G1) (powers [([0], 1), ([0, 1], n + 2), ([1], 1)]) :=
  fun n => F1.all_inside fact1 [.rule 0 (.letter 1 <| .rule 0 (.letter 2 <| .rule 1 (.nil) <| .letter 3 <| .pumped (.rule 0 (.letter 2 <| .rule 1 (.nil) <| .letter 3 <| .hole <| .nil) .nil) (.rule 1 (.nil) .nil) <| .nil) <| .letter 4 <| .rule 1 (.nil) <| .nil) .nil] [.leaf ()] (by decide +kernel) [n] rfl rfl
def F2 : Family := ⟨[.letter 0, .power 0 [1] 0, .letter 1, .letter 0, .power 0 [1] 1, .letter 1], [(.add (.var 0) (.number (1))), (.add (.var 0) (.number (1)))], 1, (.eq (.number (0)) (.number (0))), [[(0, [], 1)], [(0, [1], 2), (1, [], 4)], [(1, [], 3)], [(0, [1], 2), (1, [], 4)], [(0, [], 5)], [(0, [0, 1], 6), (1, [], 8)], [(1, [], 7)], [(0, [0, 1], 6), (1, [], 8)], []]⟩
theorem fact3 : ∀ n : Nat, (grammar G1) (powers [([0], 1), ([0, 1], n + 1), ([1], 1), ([0], 1), ([0, 1], n + 1), ([1], 1)]) :=
  fun n => F2.all_inside fact1 [.rule 0 (.letter 1 <| .rule 0 (.letter 2 <| .rule 1 (.nil) <| .letter 3 <| .pumped (.rule 0 (.letter 2 <| .rule 1 (.nil) <| .letter 3 <| .hole <| .nil) .nil) (.rule 1 (.nil) .nil) <| .nil) <| .letter 4 <| .rule 0 (.letter 5 <| .rule 0 (.letter 6 <| .rule 1 (.nil) <| .letter 7 <| .pumped (.rule 0 (.letter 6 <| .rule 1 (.nil) <| .letter 7 <| .hole <| .nil) .nil) (.rule 1 (.nil) .nil) <| .nil) <| .letter 8 <| .rule 1 (.nil) <| .nil) <| .nil) .nil] [.leaf ()] (by decide +kernel) [n] rfl rfl
def F3 : Family := ⟨[.power 0 [1] 0], [(.add (.var 0) (.number (2)))], 1, (.eq (.number (0)) (.number (0))), [[(0, [1], 1)], [(1, [], 2)], [(0, [1], 1)]]⟩
theorem fact4 : ∀ n : Nat, (grammar G1) (powers [([0, 1], n + 2)]) :=
  fun n => F3.all_inside fact1 [.rule 0 (.letter 1 <| .rule 1 (.nil) <| .letter 2 <| .pumped (.rule 0 (.letter 1 <| .rule 1 (.nil) <| .letter 2 <| .hole <| .nil) .nil) (.rule 1 (.nil) .nil) <| .nil) .nil] [.leaf ()] (by decide +kernel) [n] rfl rfl
def F4 : Family := ⟨[.power 0 [1] 0, .letter 1, .letter 0, .power 0 [1] 1], [(.add (.var 0) (.number (1))), (.add (.var 0) (.number (1)))], 1, (.eq (.number (0)) (.number (0))), [[(0, [1], 1), (1, [], 3)], [(1, [], 2)], [(0, [1], 1), (1, [], 3)], [(0, [], 4)], [(0, [0, 1], 5)], [(1, [], 6)], [(0, [0, 1], 5)]]⟩
theorem fact5 : ∀ n : Nat, ¬ (grammar G1) (powers [([0, 1], n + 1), ([1], 1), ([0], 1), ([0, 1], n + 1)]) :=
  fun n => F4.none_inside fact1 [((0, 0), [(0, none), (2, none)]), ((0, 1), [(1, none)]), ((0, 2), [(2, none)])] [] (by decide +kernel) [n] rfl rfl
theorem fact6 : Fails (grammar G1) none none :=
  Fails.growing none none (fun n => [([0, 1], n + 2)]) (fun n => [([0, 1], n + 1), ([1], 1), ([0], 1), ([0, 1], n + 1)]) (fun n => [([0], 1)]) (fun n => [([1], 1)]) (fun n => []) (fun n => []) (begins_first [] [0, 1] (fun n => n + 2) (fun n => []) (by omega)) (begins_first [] [0, 1] (fun n => n + 1) (fun n => [([1], 1), ([0], 1), ([0, 1], n + 1)]) (by omega)) (begins_last [] [0, 1] (fun n => n + 2) (fun n => []) (by omega)) (begins_last [] [0, 1] (fun n => n + 1) (fun n => [([0, 1], n + 1), ([1], 1), ([0], 1)]) (by omega)) (by decide +kernel) (by decide +kernel) fact2 fact3 fact4 fact5
theorem fact7 : ¬ (∃ k l, substitutable (grammar G1) (window k l) (empty := false)) :=
  fact6.all
-- Statement
theorem claim : ¬ (∃ k l, substitutable (grammar G1) (window k l) (empty := false)) := fact7
end Claims.dyck_windows

-- Claim: dyck-no-typing, proved
-- Theory: gallery.toml
-- Says: No finite monoid makes the Dyck language substitutable.
-- Check: no_typing(Dyck)
-- Let Dyck: grammar("S -> a S b S | λ")
-- Letters: 0 = "a", 1 = "b"
namespace Claims.dyck_no_typing
-- grammar("S -> a S b S | λ"), with the nonterminals 0 = S
def G1 : Grammar := [[[.t 0, .n 0, .t 1, .n 0], []]]
-- Evidence
theorem fact1 : (grammar G1) = grammar G1 :=
  rfl
def F1 : Family := ⟨[.power 0 [] 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3], [(.var 1), (.var 0), (.var 0), (.var 1)], 2, (.and (.le (.number (1)) (.var 0)) (.lt (.var 0) (.var 1))), [[(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 0, 0, 1], 4)]]⟩
theorem fact2 : ∀ i j : Nat, (1 : Int) ≤ i ∧ (i : Int) < j → (grammar G1) (powers [([0], j), ([1], i), ([0], i), ([1], j)]) :=
  fun i j => F1.all_inside fact1 [.rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .letter 4 <| .rule 1 (.nil) <| .nil) .nil) (.rule 0 (.letter 1 <| .rule 1 (.nil) <| .letter 2 <| .rule 0 (.letter 3 <| .rule 1 (.nil) <| .letter 4 <| .rule 1 (.nil) <| .nil) <| .nil) .nil) <| .letter 4 <| .rule 1 (.nil) <| .nil) .nil, .rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .letter 4 <| .rule 1 (.nil) <| .nil) .nil) (.rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .letter 2 <| .rule 1 (.nil) <| .nil) .nil) (.rule 0 (.letter 1 <| .rule 1 (.nil) <| .letter 2 <| .rule 1 (.nil) <| .nil) .nil) <| .letter 2 <| .rule 0 (.letter 3 <| .pumped (.rule 0 (.letter 3 <| .hole <| .letter 4 <| .rule 1 (.nil) <| .nil) .nil) (.rule 0 (.letter 3 <| .rule 1 (.nil) <| .letter 4 <| .rule 1 (.nil) <| .nil) .nil) <| .letter 4 <| .rule 1 (.nil) <| .nil) <| .nil) .nil) <| .letter 4 <| .rule 1 (.nil) <| .nil) .nil] [.peel 1, .leaf (), .peel 1, .peel 0, .leaf (), .leaf (), .peel 0, .leaf (), .peel 0, .leaf (), .compare 1 0, .peel 1, .leaf (), .leaf (), .leaf ()] (by decide +kernel) [i, j] rfl
def F2 : Family := ⟨[.power 0 [] 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3], [(.var 1), (.var 1), (.var 1), (.var 1)], 2, (.and (.le (.number (1)) (.var 0)) (.lt (.var 0) (.var 1))), [[(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 0, 0, 1], 4)]]⟩
theorem fact3 : ∀ i j : Nat, (1 : Int) ≤ i ∧ (i : Int) < j → (grammar G1) (powers [([0], j), ([1], j), ([0], j), ([1], j)]) :=
  fun i j => F2.all_inside fact1 [.rule 0 (.letter 1 <| .rule 1 (.nil) <| .letter 2 <| .rule 0 (.letter 3 <| .rule 1 (.nil) <| .letter 4 <| .rule 1 (.nil) <| .nil) <| .nil) .nil, .rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .letter 2 <| .rule 1 (.nil) <| .nil) .nil) (.rule 0 (.letter 1 <| .rule 1 (.nil) <| .letter 2 <| .rule 1 (.nil) <| .nil) .nil) <| .letter 2 <| .rule 0 (.letter 3 <| .pumped (.rule 0 (.letter 3 <| .hole <| .letter 4 <| .rule 1 (.nil) <| .nil) .nil) (.rule 0 (.letter 3 <| .rule 1 (.nil) <| .letter 4 <| .rule 1 (.nil) <| .nil) .nil) <| .letter 4 <| .rule 1 (.nil) <| .nil) <| .nil) .nil] [.peel 1, .leaf (), .peel 1, .leaf (), .leaf ()] (by decide +kernel) [i, j] rfl
def F3 : Family := ⟨[.power 0 [] 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3], [(.var 0), (.var 0), (.var 0), (.var 0)], 2, (.and (.le (.number (1)) (.var 0)) (.lt (.var 0) (.var 1))), [[(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 0, 0, 1], 4)]]⟩
theorem fact4 : ∀ i j : Nat, (1 : Int) ≤ i ∧ (i : Int) < j → (grammar G1) (powers [([0], i), ([1], i), ([0], i), ([1], i)]) :=
  fun i j => F3.all_inside fact1 [.rule 0 (.letter 1 <| .rule 1 (.nil) <| .letter 2 <| .rule 0 (.letter 3 <| .rule 1 (.nil) <| .letter 4 <| .rule 1 (.nil) <| .nil) <| .nil) .nil, .rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .letter 2 <| .rule 1 (.nil) <| .nil) .nil) (.rule 0 (.letter 1 <| .rule 1 (.nil) <| .letter 2 <| .rule 1 (.nil) <| .nil) .nil) <| .letter 2 <| .rule 0 (.letter 3 <| .pumped (.rule 0 (.letter 3 <| .hole <| .letter 4 <| .rule 1 (.nil) <| .nil) .nil) (.rule 0 (.letter 3 <| .rule 1 (.nil) <| .letter 4 <| .rule 1 (.nil) <| .nil) .nil) <| .letter 4 <| .rule 1 (.nil) <| .nil) <| .nil) .nil] [.peel 0, .leaf (), .peel 0, .leaf (), .leaf ()] (by decide +kernel) [i, j] rfl
def F4 : Family := ⟨[.power 0 [] 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3], [(.var 0), (.var 1), (.var 1), (.var 0)], 2, (.and (.le (.number (1)) (.var 0)) (.lt (.var 0) (.var 1))), [[(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 0, 0, 1], 4)]]⟩
theorem fact5 : ∀ i j : Nat, (1 : Int) ≤ i ∧ (i : Int) < j → ¬ (grammar G1) (powers [([0], i), ([1], j), ([0], j), ([1], i)]) :=
  fun i j => F4.none_inside fact1 [((0, 0), [(0, some ⟨[0, 0, 0, 0], []⟩), (2, some ⟨[1, 1, 0, 0], []⟩), (2, some ⟨[2, 2, 0, 0], [[1, 1, 0, 0]]⟩), (4, some ⟨[1, 0, 0, 1], []⟩), (4, some ⟨[0, 0, 1, 1], []⟩), (4, some ⟨[1, 1, 1, 1], []⟩), (4, some ⟨[2, 1, 0, 1], [[1, 1, 0, 0]]⟩), (4, some ⟨[2, 0, 0, 2], [[1, 0, 0, 1]]⟩), (4, some ⟨[1, 0, 1, 2], [[1, 0, 0, 1]]⟩), (4, some ⟨[0, 0, 2, 2], [[0, 0, 1, 1]]⟩), (4, some ⟨[3, 1, 0, 2], [[1, 0, 0, 1], [1, 1, 0, 0]]⟩), (4, some ⟨[1, 0, 2, 3], [[1, 0, 0, 1], [0, 0, 1, 1]]⟩), (4, some ⟨[2, 1, 1, 2], [[1, 0, 0, 1]]⟩), (4, some ⟨[1, 1, 2, 2], [[0, 0, 1, 1]]⟩), (4, some ⟨[2, 2, 1, 1], [[1, 1, 0, 0]]⟩), (4, some ⟨[2, 1, 2, 3], [[1, 0, 0, 1], [0, 0, 1, 1]]⟩), (4, some ⟨[3, 2, 1, 2], [[1, 0, 0, 1], [1, 1, 0, 0]]⟩), (4, some ⟨[2, 2, 2, 2], [[0, 0, 1, 1], [1, 1, 0, 0]]⟩), (4, some ⟨[3, 2, 2, 3], [[1, 0, 0, 1], [0, 0, 1, 1], [1, 1, 0, 0]]⟩)]), ((0, 1), [(1, some ⟨[0, 0, 0, 0], []⟩), (2, some ⟨[1, 1, 0, 0], [[1, 1, 0, 0]]⟩), (4, some ⟨[1, 0, 0, 1], [[1, 0, 0, 1]]⟩), (4, some ⟨[0, 0, 1, 1], [[1, 0, 0, 1]]⟩), (4, some ⟨[2, 1, 0, 1], [[1, 0, 0, 1], [1, 1, 0, 0]]⟩), (4, some ⟨[0, 0, 2, 2], [[1, 0, 0, 1], [0, 0, 1, 1]]⟩), (4, some ⟨[1, 1, 1, 1], [[1, 0, 0, 1]]⟩), (4, some ⟨[1, 1, 2, 2], [[1, 0, 0, 1], [0, 0, 1, 1]]⟩), (4, some ⟨[2, 2, 1, 1], [[1, 0, 0, 1], [1, 1, 0, 0]]⟩), (4, some ⟨[2, 2, 2, 2], [[1, 0, 0, 1], [0, 0, 1, 1], [1, 1, 0, 0]]⟩)]), ((0, 3), [(3, some ⟨[0, 0, 0, 0], []⟩), (4, some ⟨[0, 0, 1, 1], [[0, 0, 1, 1]]⟩)]), ((0, 2), [(2, some ⟨[0, 0, 0, 0], []⟩), (4, some ⟨[0, 0, 1, 1], []⟩), (4, some ⟨[0, 0, 2, 2], [[0, 0, 1, 1]]⟩)]), ((0, 4), [(4, some ⟨[0, 0, 0, 0], []⟩)])] [.leaf ([([-1, 0, 0, 0], 0)], [.peel 0, .leaf (), .leaf ()]), .leaf ([([0, 0, -1, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([0, 0, -1, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([-1, 0, 0, 0], 0)], [.peel 0, .leaf (), .leaf ()]), .leaf ([([-1, 0, 0, 0], 0), ([0, -1, 0, 0], 0)], [.peel 0, .leaf (), .peel 0, .peel 0, .leaf (), .peel 0, .leaf (), .leaf (), .leaf ()]), .leaf ([([0, 0, -1, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([-1, 0, 0, 1], 0)], [.leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([0, 0, -1, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([1, 0, 0, 0], 0), ([0, -1, 0, 0], 0)], [.peel 0, .leaf (), .peel 0, .leaf (), .peel 1, .leaf (), .peel 1, .leaf (), .leaf ()]), .leaf ([([0, -1, 0, 0], 0), ([-1, 0, 0, 0], 0)], [.peel 0, .leaf (), .peel 0, .peel 0, .leaf (), .peel 0, .leaf (), .leaf (), .leaf ()]), .leaf ([([1, 0, 0, 0], 0), ([0, 0, 0, -1], 0)], [.peel 0, .leaf (), .peel 0, .leaf (), .leaf ()]), .leaf ([([1, 0, 0, 0], 0), ([0, -1, 0, 0], 0)], [.peel 0, .leaf (), .peel 0, .leaf (), .peel 1, .leaf (), .peel 1, .leaf (), .leaf ()]), .leaf ([([1, -1, 0, 0], 0)], [.peel 0, .leaf (), .compare 0 1, .leaf (), .leaf ()]), .leaf ([([1, -1, 0, 0], 0)], [.peel 0, .leaf (), .peel 1, .leaf (), .peel 1, .leaf (), .compare 1 0, .leaf (), .leaf ()]), .leaf ([([1, -1, 0, 0], 0)], [.peel 0, .leaf (), .compare 0 1, .leaf (), .leaf ()])] (by decide +kernel) [i, j] rfl
theorem fact6 : Separates (grammar G1) (fun i => [([1], i), ([0], i)]) (fun i j => [([0], j)]) (fun i j => [([1], j)]) (fun i j => [([0], i)]) (fun i j => [([1], i)]) :=
  fun i j less => ⟨fact2 i j less, fact3 i j less, fun same => fact5 i j less (same.1 (fact4 i j less))⟩
theorem fact7 : noTyping (grammar G1) :=
  fact6.noTyping
-- Statement
theorem claim : noTyping (grammar G1) := fact7
end Claims.dyck_no_typing

-- Claim: capped-syntactic, proved
-- Theory: gallery.toml
-- Says: Each capped counter is substitutable under its own syntactic congruence.
-- Check: all(substitutable(L, syntactic(L)) for L in [Capped1, Capped2, Capped3])
-- Let Capped(n): regex("(a" * n + "b)*" * n)
-- Let Capped1: Capped(1)
-- Let Capped2: Capped(2)
-- Let Capped3: Capped(3)
-- Letters: 0 = "a", 1 = "b"
namespace Claims.capped_syntactic
-- the regex (ab)*
def L1 : Language := star (words [[0, 1]])
-- the regex (a(ab)*b)*
def L2 : Language := star (concat (words [[0]]) (concat (star (words [[0, 1]])) (words [[1]])))
-- the regex (a(a(ab)*b)*b)*
def L3 : Language := star (concat (words [[0]]) (concat (star (concat (words [[0]]) (concat (star (words [[0, 1]])) (words [[1]])))) (words [[1]])))
-- Evidence
theorem fact1 : substitutable L1 (syntactic L1) (empty := false) :=
  substitutable_syntactic _ _
theorem fact2 : substitutable L2 (syntactic L2) (empty := false) :=
  substitutable_syntactic _ _
theorem fact3 : substitutable L3 (syntactic L3) (empty := false) :=
  substitutable_syntactic _ _
theorem fact4 : (substitutable L1 (syntactic L1) (empty := false)) ∧
    (substitutable L2 (syntactic L2) (empty := false)) ∧
    (substitutable L3 (syntactic L3) (empty := false)) :=
  And.intro fact1 <| And.intro fact2 <| fact3
-- Statement
theorem claim : (substitutable L1 (syntactic L1) (empty := false)) ∧
    (substitutable L2 (syntactic L2) (empty := false)) ∧
    (substitutable L3 (syntactic L3) (empty := false)) := fact4
end Claims.capped_syntactic

-- Claim: capped-windows, proved
-- Theory: gallery.toml
-- Says: Some window works for a counter capped at 1, and none for one capped at 2 or 3.
-- Check: some_window(Capped1) and not some_window(Capped2) and not some_window(Capped3)
-- Let Capped(n): regex("(a" * n + "b)*" * n)
-- Let Capped1: Capped(1)
-- Let Capped2: Capped(2)
-- Let Capped3: Capped(3)
-- Letters: 0 = "a", 1 = "b"
namespace Claims.capped_windows
-- the regex (ab)*
def L1 : Language := star (words [[0, 1]])
-- the regex (a(ab)*b)*
def L2 : Language := star (concat (words [[0]]) (concat (star (words [[0, 1]])) (words [[1]])))
-- the regex (a(a(ab)*b)*b)*
def L3 : Language := star (concat (words [[0]]) (concat (star (concat (words [[0]]) (concat (star (words [[0, 1]])) (words [[1]])))) (words [[1]])))
-- Evidence
def G1 : Grammar := [[[], [.n 1, .n 0]],
  [[.t 0, .t 1]]]
theorem fact1 : L1 = grammar G1 :=
  (star_eq 0 (words_eq G1 1 [[0, 1]] (by decide +kernel)) (by decide +kernel))
def D1 : Dfa := ⟨3, 2, (packed (.one 0x420) 2 2049 2), 0x2, by decide⟩
theorem fact2 : subset (grammar G1) D1.language :=
  D1.above ⟨2, ((packed (.one 0xa) 2 2049 2) 0), (packed (.one 0x208) 2 2049 3)⟩ (by decide +kernel)
theorem fact3 : subset D1.language (grammar G1) :=
  D1.beneath (.two (.one ⟨1, [[.symbol (.n 0)]], (0, [.expand 0]), [(1, [(0, [.expand 1, .expand 0])]), (0, [])]⟩) (.one ⟨2, [[.symbol (.t 1), .symbol (.n 0)]], (0, []), [(0, []), (0, [(0, [])])]⟩)) (by decide +kernel)
theorem fact4 : L1 = D1.language :=
  fact1.trans (equal_of_subsets fact2 fact3).eq
theorem fact5 : substitutable L1 (window 0 0) (empty := false) :=
  Dfa.substitutable_of fact4 (Tests.window 0 0) _ ((packed (.one 0x110) 3 1366 3) 0) [0, 0] (.one ⟨[0], [[(1, 2)], [(2, 1)], [(1, 1)], [(2, 2)]], [0, 0]⟩) (by decide +kernel)
theorem fact6 : ∃ k l, substitutable L1 (window k l) (empty := false) :=
  ⟨_, _, fact5⟩
def G2 : Grammar := [[[], [.n 1, .n 0]],
  [[.n 2, .n 3]],
  [[.t 0]],
  [[.n 4, .n 6]],
  [[], [.n 5, .n 4]],
  [[.t 0, .t 1]],
  [[.t 1]]]
theorem fact7 : L2 = grammar G2 :=
  (star_eq 0 (concat_eq 1 (words_eq G2 2 [[0]] (by decide +kernel)) (concat_eq 3 (star_eq 4 (words_eq G2 5 [[0, 1]] (by decide +kernel)) (by decide +kernel)) (words_eq G2 6 [[1]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (by decide +kernel))
def D2 : Dfa := ⟨4, 2, (packed (.one 0x8720) 2 2049 2), 0x2, by decide⟩
theorem fact8 : subset (grammar G2) D2.language :=
  D2.above ⟨2, ((packed (.one 0x124892) 3 1366 7) 0), (packed (.one 0x80100100080020010010) 3 1366 4)⟩ (by decide +kernel)
theorem fact9 : subset D2.language (grammar G2) :=
  D2.beneath (.two (.two (.one ⟨1, [[.symbol (.n 0)]], (0, [.expand 0]), [(1, [(0, [.expand 1, .expand 0, .expand 0])]), (0, [])]⟩) (.one ⟨3, [[.symbol (.t 1), .symbol (.n 4), .symbol (.n 6), .symbol (.n 0)]], (0, []), [(0, []), (3, [(0, [])])]⟩)) (.two (.one ⟨2, [[.symbol (.n 3), .symbol (.n 0)]], (0, []), [(2, [(0, [.expand 0, .expand 1, .expand 0])]), (0, [(0, [.expand 0, .expand 0, .expand 0])])]⟩) (.one ⟨2, [[.symbol (.n 4), .symbol (.n 6), .symbol (.n 0)]], (0, []), [(2, [(0, [.expand 1, .expand 0])]), (0, [(0, [.expand 0, .expand 0])])]⟩))) (by decide +kernel)
theorem fact10 : L2 = D2.language :=
  fact7.trans (equal_of_subsets fact8 fact9).eq
theorem fact11 : L2 [0, 1, 0, 1, 0, 1, 0, 1] :=
  inside_of fact7 (member _ [1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0] (by decide +kernel))
theorem fact12 : L2 [0, 1, 0, 0, 1, 1, 0, 1, 0, 1] :=
  inside_of fact7 (member _ [1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0] (by decide +kernel))
theorem fact13 : L2 [0, 0, 1, 0, 1, 0, 1, 0, 1, 1] :=
  inside_of fact7 (member _ [1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0] (by decide +kernel))
theorem fact14 : ¬ L2 [0, 0, 1, 0, 0, 1, 1, 0, 1, 0, 1, 1] :=
  outside_of fact7 (not_member _ ((packed (.one 0x2511410) 2 2049 13) 0) ⟨4, ((packed (.one 0xaaa2111) 4 1025 7) 0), (packed (.one 0x8000000000080a00000000000000000000000000200000000000000000000000001) 4 1025 13)⟩ (by decide +kernel))
theorem fact15 : Fails L2 none none :=
  Fails.pumped none none [0, 1, 0] [1, 0, 1, 0] [0, 1, 1, 0, 1, 0] [] [1, 0] [1, 0] [] [1] [0] [1, 1] (by decide +kernel) (Tests.related (Tests.syntactic fact10 [[], [0], [1], [0, 0]] [[], [1], [1, 1]]) [0, 1, 0, 1, 0] [0, 1, 0] (by decide +kernel)) (Tests.related (Tests.syntactic fact10 [[], [0], [1], [0, 0]] [[], [1], [1, 1]]) [0, 1, 0, 1, 0, 1, 0, 1, 0] [0, 1, 0, 1, 0, 1, 0] (by decide +kernel)) (Tests.related (Tests.syntactic fact10 [[], [0], [1], [0, 0]] [[], [1], [1, 1]]) [0, 1, 0, 0, 1, 1, 0, 1, 0, 1, 0] [0, 1, 0, 0, 1, 1, 0, 1, 0] (by decide +kernel)) fact11 fact12 fact13 fact14
theorem fact16 : ¬ (∃ k l, substitutable L2 (window k l) (empty := false)) :=
  fact15.all
def G3 : Grammar := [[[], [.n 1, .n 0]],
  [[.n 2, .n 3]],
  [[.t 0]],
  [[.n 4, .n 11]],
  [[], [.n 5, .n 4]],
  [[.n 6, .n 7]],
  [[.t 0]],
  [[.n 8, .n 10]],
  [[], [.n 9, .n 8]],
  [[.t 0, .t 1]],
  [[.t 1]],
  [[.t 1]]]
theorem fact17 : L3 = grammar G3 :=
  (star_eq 0 (concat_eq 1 (words_eq G3 2 [[0]] (by decide +kernel)) (concat_eq 3 (star_eq 4 (concat_eq 5 (words_eq G3 6 [[0]] (by decide +kernel)) (concat_eq 7 (star_eq 8 (words_eq G3 9 [[0, 1]] (by decide +kernel)) (by decide +kernel)) (words_eq G3 10 [[1]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (words_eq G3 11 [[1]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (by decide +kernel))
def D3 : Dfa := ⟨5, 2, (packed (.one 0x1850b080) 3 1366 2), 0x2, by decide⟩
theorem fact18 : subset (grammar G3) D3.language :=
  D3.above ⟨3, ((packed (.one 0x488884444222) 4 1025 12) 0), (packed (.one 0x2000400008000080000400000800004000040000200000400002000020) 4 1025 5)⟩ (by decide +kernel)
theorem fact19 : subset D3.language (grammar G3) :=
  D3.beneath (.two (.two (.two (.one ⟨1, [[.symbol (.n 0)]], (0, [.expand 0]), [(1, [(0, [.expand 1, .expand 0, .expand 0])]), (0, [])]⟩) (.one ⟨2, [[.symbol (.n 4), .symbol (.n 11), .symbol (.n 0)]], (0, []), [(2, [(0, [.expand 1, .expand 0, .expand 0])]), (0, [(0, [.expand 0, .expand 0])])]⟩)) (.one ⟨3, [[.symbol (.n 7), .symbol (.n 4), .symbol (.n 11), .symbol (.n 0)]], (0, []), [(3, [(0, [.expand 0, .expand 1, .expand 0])]), (4, [(0, [.expand 0, .expand 0, .expand 0])])]⟩)) (.two (.two (.one ⟨2, [[.symbol (.n 3), .symbol (.n 0)]], (0, []), [(2, [(0, [.expand 0, .expand 1, .expand 0, .expand 0])]), (0, [(0, [.expand 0, .expand 0, .expand 0])])]⟩) (.one ⟨3, [[.symbol (.n 8), .symbol (.n 10), .symbol (.n 4), .symbol (.n 11), .symbol (.n 0)]], (0, []), [(3, [(0, [.expand 1, .expand 0])]), (4, [(0, [.expand 0, .expand 0])])]⟩)) (.one ⟨4, [[.symbol (.t 1), .symbol (.n 8), .symbol (.n 10), .symbol (.n 4), .symbol (.n 11), .symbol (.n 0)]], (0, []), [(0, []), (5, [(0, [])])]⟩))) (by decide +kernel)
theorem fact20 : L3 = D3.language :=
  fact17.trans (equal_of_subsets fact18 fact19).eq
theorem fact21 : L3 [0, 0, 1, 0, 1, 1, 0, 0, 1, 0, 1, 1] :=
  inside_of fact17 (member _ [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0] (by decide +kernel))
theorem fact22 : L3 [0, 0, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0, 1, 1] :=
  inside_of fact17 (member _ [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0] (by decide +kernel))
theorem fact23 : L3 [0, 0, 0, 1, 0, 1, 1, 0, 0, 1, 0, 1, 1, 1] :=
  inside_of fact17 (member _ [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0] (by decide +kernel))
theorem fact24 : ¬ L3 [0, 0, 0, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0, 1, 1, 1] :=
  outside_of fact17 (not_member _ ((packed (.one 0x254415040) 2 2049 17) 0) ⟨5, ((packed (.one 0x152942084210421) 5 820 12) 0), (packed (.one 0x800000000000000000100500000000000000000000000000000000000000000002000000000000000000000000000000000000000000400000000000000000000000000000000000000000008000000000000000000000000000000000000000001) 5 820 17)⟩ (by decide +kernel))
theorem fact25 : Fails L3 none none :=
  Fails.pumped none none [0, 0, 1, 0] [1, 1, 0, 0, 1, 0] [0, 1, 1, 1, 0, 0, 1, 0] [] [1, 0] [1, 0] [] [1, 1] [0] [1, 1, 1] (by decide +kernel) (Tests.related (Tests.syntactic fact20 [[], [0], [1], [0, 0], [0, 0, 0]] [[], [1], [1, 1], [1, 1, 1]]) [0, 0, 1, 0, 1, 0] [0, 0, 1, 0] (by decide +kernel)) (Tests.related (Tests.syntactic fact20 [[], [0], [1], [0, 0], [0, 0, 0]] [[], [1], [1, 1], [1, 1, 1]]) [0, 0, 1, 0, 1, 1, 0, 0, 1, 0, 1, 0] [0, 0, 1, 0, 1, 1, 0, 0, 1, 0] (by decide +kernel)) (Tests.related (Tests.syntactic fact20 [[], [0], [1], [0, 0], [0, 0, 0]] [[], [1], [1, 1], [1, 1, 1]]) [0, 0, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0, 1, 0] [0, 0, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0] (by decide +kernel)) fact21 fact22 fact23 fact24
theorem fact26 : ¬ (∃ k l, substitutable L3 (window k l) (empty := false)) :=
  fact25.all
theorem fact27 : (∃ k l, substitutable L1 (window k l) (empty := false)) ∧
    (¬ (∃ k l, substitutable L2 (window k l) (empty := false))) ∧
    (¬ (∃ k l, substitutable L3 (window k l) (empty := false))) :=
  And.intro fact6 <| And.intro fact16 <| fact26
-- Statement
theorem claim : (∃ k l, substitutable L1 (window k l) (empty := false)) ∧
    (¬ (∃ k l, substitutable L2 (window k l) (empty := false))) ∧
    (¬ (∃ k l, substitutable L3 (window k l) (empty := false))) := fact27
end Claims.capped_windows

-- Claim: tomita-untyped, proved
-- Theory: gallery.toml
-- Says: Tomita 1, 5 and 6, whose syntactic monoids are groups, need no typing.
-- Check: all(substitutable(L, trivial()) for L in [Tomita1, Tomita5, Tomita6])
-- Let Tomita1: regex("1*")
-- Let Tomita5: regex("1* (0 1* 0 1*)*") & regex("0* (1 0* 1 0*)*")
-- Let Tomita6: grammar("A -> 0 B | 1 C | λ; B -> 0 C | 1 A; C -> 0 A | 1 B")
-- Letters: 0 = "1", 1 = "0"
namespace Claims.tomita_untyped
-- the regex 1*
def L1 : Language := star (words [[0]])
-- the regex 1* (0 1* 0 1*)*
def L2 : Language := concat (star (words [[0]])) (star (concat (concat (words [[1]]) (star (words [[0]]))) (concat (words [[1]]) (star (words [[0]])))))
-- the regex 0* (1 0* 1 0*)*
def L3 : Language := concat (star (words [[1]])) (star (concat (concat (words [[0]]) (star (words [[1]]))) (concat (words [[0]]) (star (words [[1]])))))
-- grammar("A -> 0 B | 1 C | λ; B -> 0 C | 1 A; C -> 0 A | 1 B"), with the nonterminals 0 = A, 1 = B, 2 = C
def G1 : Grammar := [[[.t 1, .n 1], [.t 0, .n 2], []],
  [[.t 1, .n 2], [.t 0, .n 0]],
  [[.t 1, .n 0], [.t 0, .n 1]]]
-- Evidence
def G2 : Grammar := [[[], [.n 1, .n 0]],
  [[.t 0]]]
theorem fact1 : L1 = grammar G2 :=
  (star_eq 0 (words_eq G2 1 [[0]] (by decide +kernel)) (by decide +kernel))
def D1 : Dfa := ⟨2, 1, (packed (.one 0x2) 1 4097 1), 0x2, by decide⟩
theorem fact2 : subset (grammar G2) D1.language :=
  D1.above ⟨1, ((packed (.one 0xa) 2 2049 2) 0), (packed (.one 0x88) 2 2049 2)⟩ (by decide +kernel)
theorem fact3 : subset D1.language (grammar G2) :=
  D1.beneath (.one ⟨1, [[.symbol (.n 0)]], (0, [.expand 0]), [(0, [(0, [.expand 1, .expand 0])])]⟩) (by decide +kernel)
theorem fact4 : L1 = D1.language :=
  fact1.trans (equal_of_subsets fact2 fact3).eq
theorem fact5 : substitutable L1 trivialRelation (empty := false) :=
  Dfa.substitutable_of fact4 Tests.trivial _ ((packed (.one 0x8) 2 2049 2) 0) [0] (.one ⟨[0], [[(1, 1)]], [0]⟩) (by decide +kernel)
def G3 : Grammar := [[[.n 1, .n 3]],
  [[], [.n 2, .n 1]],
  [[.t 0]],
  [[], [.n 4, .n 3]],
  [[.n 5, .n 9]],
  [[.n 6, .n 7]],
  [[.t 1]],
  [[], [.n 8, .n 7]],
  [[.t 0]],
  [[.n 10, .n 11]],
  [[.t 1]],
  [[], [.n 12, .n 11]],
  [[.t 0]]]
theorem fact6 : L2 = grammar G3 :=
  (concat_eq 0 (star_eq 1 (words_eq G3 2 [[0]] (by decide +kernel)) (by decide +kernel)) (star_eq 3 (concat_eq 4 (concat_eq 5 (words_eq G3 6 [[1]] (by decide +kernel)) (star_eq 7 (words_eq G3 8 [[0]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (concat_eq 9 (words_eq G3 10 [[1]] (by decide +kernel)) (star_eq 11 (words_eq G3 12 [[0]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (by decide +kernel))
def D2 : Dfa := ⟨3, 2, (packed (.one 0x690) 2 2049 2), 0x2, by decide⟩
theorem fact7 : subset (grammar G3) D2.language :=
  D2.above ⟨2, ((packed (.one 0x2524892492) 3 1366 13) 0), (packed (.one 0x10082010100800804010080402010) 3 1366 3)⟩ (by decide +kernel)
theorem fact8 : subset D2.language (grammar G3) :=
  D2.beneath (.two (.two (.one ⟨1, [[.symbol (.n 0)]], (0, [.expand 0, .expand 0, .expand 0]), [(1, [(0, [.expand 0, .expand 1, .expand 0])]), (2, [(0, [.expand 0, .expand 0, .expand 1, .expand 0, .expand 0, .expand 0])])]⟩) (.one ⟨2, [[.symbol (.n 7), .symbol (.n 9), .symbol (.n 3)]], (0, []), [(2, [(0, [.expand 1, .expand 0])]), (3, [(0, [.expand 0, .expand 0, .expand 0])])]⟩)) (.two (.one ⟨1, [[.symbol (.n 1), .symbol (.n 3)]], (0, [.expand 0, .expand 0]), [(1, [(0, [.expand 1, .expand 0])]), (2, [(0, [.expand 0, .expand 1, .expand 0, .expand 0, .expand 0])])]⟩) (.one ⟨1, [[.symbol (.n 11), .symbol (.n 3)]], (0, [.expand 0, .expand 0]), [(3, [(0, [.expand 1, .expand 0])]), (2, [(0, [.expand 0, .expand 1, .expand 0, .expand 0, .expand 0])])]⟩))) (by decide +kernel)
theorem fact9 : L2 = D2.language :=
  fact6.trans (equal_of_subsets fact7 fact8).eq
def G4 : Grammar := [[[.n 1, .n 3]],
  [[], [.n 2, .n 1]],
  [[.t 1]],
  [[], [.n 4, .n 3]],
  [[.n 5, .n 9]],
  [[.n 6, .n 7]],
  [[.t 0]],
  [[], [.n 8, .n 7]],
  [[.t 1]],
  [[.n 10, .n 11]],
  [[.t 0]],
  [[], [.n 12, .n 11]],
  [[.t 1]]]
theorem fact10 : L3 = grammar G4 :=
  (concat_eq 0 (star_eq 1 (words_eq G4 2 [[1]] (by decide +kernel)) (by decide +kernel)) (star_eq 3 (concat_eq 4 (concat_eq 5 (words_eq G4 6 [[0]] (by decide +kernel)) (star_eq 7 (words_eq G4 8 [[1]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (concat_eq 9 (words_eq G4 10 [[0]] (by decide +kernel)) (star_eq 11 (words_eq G4 12 [[1]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (by decide +kernel))
def D3 : Dfa := ⟨3, 2, (packed (.one 0x960) 2 2049 2), 0x2, by decide⟩
theorem fact11 : subset (grammar G4) D3.language :=
  D3.above ⟨2, ((packed (.one 0x2524892492) 3 1366 13) 0), (packed (.one 0x10082010100800804010080402010) 3 1366 3)⟩ (by decide +kernel)
theorem fact12 : subset D3.language (grammar G4) :=
  D3.beneath (.two (.two (.one ⟨1, [[.symbol (.n 0)]], (0, [.expand 0, .expand 0, .expand 0]), [(1, [(0, [.expand 0, .expand 0, .expand 1, .expand 0, .expand 0, .expand 0])]), (2, [(0, [.expand 0, .expand 1, .expand 0])])]⟩) (.one ⟨1, [[.symbol (.n 1), .symbol (.n 3)]], (0, [.expand 0, .expand 0]), [(1, [(0, [.expand 0, .expand 1, .expand 0, .expand 0, .expand 0])]), (2, [(0, [.expand 1, .expand 0])])]⟩)) (.two (.one ⟨2, [[.symbol (.n 7), .symbol (.n 9), .symbol (.n 3)]], (0, []), [(3, [(0, [.expand 0, .expand 0, .expand 0])]), (1, [(0, [.expand 1, .expand 0])])]⟩) (.one ⟨1, [[.symbol (.n 11), .symbol (.n 3)]], (0, [.expand 0, .expand 0]), [(1, [(0, [.expand 0, .expand 1, .expand 0, .expand 0, .expand 0])]), (3, [(0, [.expand 1, .expand 0])])]⟩))) (by decide +kernel)
theorem fact13 : L3 = D3.language :=
  fact10.trans (equal_of_subsets fact11 fact12).eq
def D4 : Dfa := ⟨5, 2, (packed (.one 0x1a84c4c0) 3 1366 2), 0x2, by decide⟩
theorem fact14 : (intersection L2 L3) = D4.language :=
  Dfa.intersection_eq fact9 fact13 (D2.combined (· && ·) D3 D4 (.two (.two (.one (1, 1, 1, [1, 2])) (.one (2, 1, 2, [3, 0]))) (.two (.one (1, 2, 3, [0, 3])) (.one (2, 2, 4, [2, 1])))) 2 (by decide +kernel))
theorem fact15 : substitutable (intersection L2 L3) trivialRelation (empty := false) :=
  Dfa.substitutable_of fact14 Tests.trivial _ ((packed (.one 0x1041040) 5 820 5) 0) [0, 0] (.one ⟨[0], [[(1, 3), (2, 4), (3, 1), (4, 2)], [(1, 2), (2, 1), (3, 4), (4, 3)], [(1, 1), (2, 2), (3, 3), (4, 4)], [(1, 4), (2, 3), (3, 2), (4, 1)]], [0, 0]⟩) (by decide +kernel)
theorem fact16 : (grammar G1) = grammar G1 :=
  rfl
def D5 : Dfa := ⟨4, 2, (packed (.one 0x6db0) 2 2049 2), 0x2, by decide⟩
theorem fact17 : subset (grammar G1) D5.language :=
  D5.above ⟨2, ((packed (.one 0x842) 4 1025 3) 0), (packed (.one 0x802008) 2 2049 4)⟩ (by decide +kernel)
theorem fact18 : subset D5.language (grammar G1) :=
  D5.beneath (.two (.two (.one ⟨1, [[.symbol (.n 0)]], (0, [.expand 2]), [(1, [(0, [.expand 1])]), (2, [(0, [.expand 0])])]⟩) (.one ⟨2, [[.symbol (.n 1)]], (0, []), [(0, [(0, [.expand 1])]), (1, [(0, [.expand 0])])]⟩)) (.one ⟨3, [[.symbol (.n 2)]], (0, []), [(2, [(0, [.expand 1])]), (0, [(0, [.expand 0])])]⟩)) (by decide +kernel)
theorem fact19 : (grammar G1) = D5.language :=
  fact16.trans (equal_of_subsets fact17 fact18).eq
theorem fact20 : substitutable (grammar G1) trivialRelation (empty := false) :=
  Dfa.substitutable_of fact19 Tests.trivial _ ((packed (.one 0x8420) 4 1025 4) 0) [0, 0] (.one ⟨[0], [[(1, 3), (2, 1), (3, 2)], [(1, 2), (2, 3), (3, 1)], [(1, 1), (2, 2), (3, 3)]], [0, 0]⟩) (by decide +kernel)
theorem fact21 : (substitutable L1 trivialRelation (empty := false)) ∧
    (substitutable (intersection L2 L3) trivialRelation (empty := false)) ∧
    (substitutable (grammar G1) trivialRelation (empty := false)) :=
  And.intro fact5 <| And.intro fact15 <| fact20
-- Statement
theorem claim : (substitutable L1 trivialRelation (empty := false)) ∧
    (substitutable (intersection L2 L3) trivialRelation (empty := false)) ∧
    (substitutable (grammar G1) trivialRelation (empty := false)) := fact21
end Claims.tomita_untyped

-- Claim: tomita-windows, proved
-- Theory: gallery.toml
-- Says: Tomita 2 and 4, which forbid short factors, are substitutable under a window.
-- Check: substitutable(Tomita2, window(1, 1)) and substitutable(Tomita4, window(2, 2))
-- Let Tomita2: regex("(10)*")
-- Let Tomita4: regex("(0|1)*") - regex("(0|1)* 000 (0|1)*")
-- Letters: 0 = "0", 1 = "1"
namespace Claims.tomita_windows
-- the regex (10)*
def L1 : Language := star (words [[1, 0]])
-- the regex (0|1)*
def L2 : Language := star (words [[0], [1]])
-- the regex (0|1)* 000 (0|1)*
def L3 : Language := concat (concat (star (words [[0], [1]])) (words [[0]])) (concat (words [[0]]) (concat (words [[0]]) (star (words [[0], [1]]))))
-- Evidence
def G1 : Grammar := [[[], [.n 1, .n 0]],
  [[.t 1, .t 0]]]
theorem fact1 : L1 = grammar G1 :=
  (star_eq 0 (words_eq G1 1 [[1, 0]] (by decide +kernel)) (by decide +kernel))
def D1 : Dfa := ⟨3, 2, (packed (.one 0x180) 2 2049 2), 0x2, by decide⟩
theorem fact2 : subset (grammar G1) D1.language :=
  D1.above ⟨2, ((packed (.one 0xa) 2 2049 2) 0), (packed (.one 0x208) 2 2049 3)⟩ (by decide +kernel)
theorem fact3 : subset D1.language (grammar G1) :=
  D1.beneath (.two (.one ⟨1, [[.symbol (.n 0)]], (0, [.expand 0]), [(0, []), (1, [(0, [.expand 1, .expand 0])])]⟩) (.one ⟨2, [[.symbol (.t 0), .symbol (.n 0)]], (0, []), [(0, [(0, [])]), (0, [])]⟩)) (by decide +kernel)
theorem fact4 : L1 = D1.language :=
  fact1.trans (equal_of_subsets fact2 fact3).eq
theorem fact5 : substitutable L1 (window 0 0) (empty := false) :=
  Dfa.substitutable_of fact4 (Tests.window 0 0) _ ((packed (.one 0x110) 3 1366 3) 0) [0, 0] (.one ⟨[0], [[(2, 1)], [(1, 2)], [(2, 2)], [(1, 1)]], [0, 0]⟩) (by decide +kernel)
theorem fact6 : substitutable L1 (window 1 1) (empty := false) :=
  fact5.wider 1 1 (by decide)
def G2 : Grammar := [[[], [.n 1, .n 0]],
  [[.t 0], [.t 1]]]
theorem fact7 : L2 = grammar G2 :=
  (star_eq 0 (words_eq G2 1 [[0], [1]] (by decide +kernel)) (by decide +kernel))
def D2 : Dfa := ⟨2, 2, (packed (.one 0xc) 1 4097 2), 0x2, by decide⟩
theorem fact8 : subset (grammar G2) D2.language :=
  D2.above ⟨1, ((packed (.one 0xa) 2 2049 2) 0), (packed (.one 0x88) 2 2049 2)⟩ (by decide +kernel)
theorem fact9 : subset D2.language (grammar G2) :=
  D2.beneath (.one ⟨1, [[.symbol (.n 0)]], (0, [.expand 0]), [(0, [(0, [.expand 1, .expand 0])]), (0, [(0, [.expand 1, .expand 1])])]⟩) (by decide +kernel)
theorem fact10 : L2 = D2.language :=
  fact7.trans (equal_of_subsets fact8 fact9).eq
def G3 : Grammar := [[[.n 1, .n 5]],
  [[.n 2, .n 4]],
  [[], [.n 3, .n 2]],
  [[.t 0], [.t 1]],
  [[.t 0]],
  [[.n 6, .n 7]],
  [[.t 0]],
  [[.n 8, .n 9]],
  [[.t 0]],
  [[], [.n 10, .n 9]],
  [[.t 0], [.t 1]]]
theorem fact11 : L3 = grammar G3 :=
  (concat_eq 0 (concat_eq 1 (star_eq 2 (words_eq G3 3 [[0], [1]] (by decide +kernel)) (by decide +kernel)) (words_eq G3 4 [[0]] (by decide +kernel)) (by decide +kernel)) (concat_eq 5 (words_eq G3 6 [[0]] (by decide +kernel)) (concat_eq 7 (words_eq G3 8 [[0]] (by decide +kernel)) (star_eq 9 (words_eq G3 10 [[0], [1]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (by decide +kernel))
def D3 : Dfa := ⟨5, 2, (packed (.one 0x2430b280) 3 1366 2), 0x10, by decide⟩
theorem fact12 : subset (grammar G3) D3.language :=
  D3.above ⟨3, ((packed (.one 0x4218c739ef7842) 5 820 11) 0), (packed (.one 0x4000002000001080000840000420800210800108208084946043def00000700000200) 5 820 5)⟩ (by decide +kernel)
theorem fact13 : subset D3.language (grammar G3) :=
  D3.beneath (.two (.two (.two (.one ⟨1, [[.symbol (.n 0)]], (0, []), [(1, [(0, [.expand 0, .expand 0, .expand 1, .expand 0]), (0, [.expand 0, .expand 0, .expand 0, .expand 0])]), (2, [(0, [.expand 0, .expand 0, .expand 1, .expand 1])])]⟩) (.one ⟨4, [[.symbol (.n 2), .symbol (.n 4), .symbol (.n 5)], [.symbol (.n 5)], [.symbol (.n 7)], [.symbol (.n 9)]], (3, [.expand 0]), [(4, [(0, [.expand 1, .expand 0]), (0, [.expand 0, .expand 0]), (1, [.expand 0, .expand 0]), (2, [.expand 0, .expand 0])]), (5, [(0, [.expand 1, .expand 1]), (3, [.expand 1, .expand 1])])]⟩)) (.two (.one ⟨1, [[.symbol (.n 2), .symbol (.n 4), .symbol (.n 5)]], (0, []), [(1, [(0, [.expand 1, .expand 0]), (0, [.expand 0, .expand 0])]), (2, [(0, [.expand 1, .expand 1])])]⟩) (.one ⟨4, [[.symbol (.n 2), .symbol (.n 4), .symbol (.n 5)], [.symbol (.n 5)], [.symbol (.n 9)]], (2, [.expand 0]), [(4, [(0, [.expand 1, .expand 0]), (0, [.expand 0, .expand 0]), (1, [.expand 0, .expand 0]), (2, [.expand 1, .expand 0])]), (5, [(0, [.expand 1, .expand 1]), (2, [.expand 1, .expand 1])])]⟩))) (.two (.two (.one ⟨2, [[.symbol (.n 2), .symbol (.n 4), .symbol (.n 5)], [.symbol (.n 5)]], (0, []), [(3, [(0, [.expand 1, .expand 0]), (0, [.expand 0, .expand 0]), (1, [.expand 0, .expand 0])]), (2, [(0, [.expand 1, .expand 1])])]⟩) (.one ⟨4, [[.symbol (.n 2), .symbol (.n 4), .symbol (.n 5)], [.symbol (.n 9)]], (1, [.expand 0]), [(6, [(0, [.expand 1, .expand 0]), (0, [.expand 0, .expand 0]), (1, [.expand 1, .expand 0])]), (5, [(0, [.expand 1, .expand 1]), (1, [.expand 1, .expand 1])])]⟩)) (.one ⟨3, [[.symbol (.n 2), .symbol (.n 4), .symbol (.n 5)], [.symbol (.n 5)], [.symbol (.n 7)]], (0, []), [(4, [(0, [.expand 1, .expand 0]), (0, [.expand 0, .expand 0]), (1, [.expand 0, .expand 0]), (2, [.expand 0, .expand 0])]), (2, [(0, [.expand 1, .expand 1])])]⟩))) (by decide +kernel)
theorem fact14 : L3 = D3.language :=
  fact11.trans (equal_of_subsets fact12 fact13).eq
def D4 : Dfa := ⟨4, 2, (packed (.one 0x4760) 2 2049 2), 0xe, by decide⟩
theorem fact15 : (difference L2 L3) = D4.language :=
  Dfa.difference_eq fact10 fact14 (D2.combined (· && !·) D3 D4 (.two (.two (.one (1, 1, 1, [1, 0])) (.one (1, 3, 3, [3, 0]))) (.two (.one (1, 2, 2, [2, 0])) (.one (1, 4, 0, [3, 3])))) 2 (by decide +kernel))
theorem fact16 : substitutable (difference L2 L3) (window 2 2) (empty := false) :=
  Dfa.substitutable_of fact15 (Tests.window 2 2) _ ((packed (.one 0xeee0) 4 1025 4) 0) [0, 1] (.two (.two (.two (.two (.two (.one ⟨[0], [[(1, 2), (2, 3)]], [2, 3]⟩) (.one ⟨[0, 1, 0, 1], [[(1, 1), (2, 1)]], [17, 18]⟩)) (.two (.one ⟨[0, 1, 1], [[(1, 1), (2, 1)]], [17, 18]⟩) (.one ⟨[1, 1, 1, 0], [[(1, 2), (2, 2), (3, 2)]], [22, 23]⟩))) (.two (.two (.one ⟨[1, 0], [[(1, 2), (2, 2), (3, 2)]], [9, 10]⟩) (.one ⟨[1, 0, 1, 0], [[(1, 2), (2, 2), (3, 2)]], [28, 19]⟩)) (.two (.one ⟨[1, 1, 1], [[(1, 1), (2, 1), (3, 1)]], [24, 25]⟩) (.one ⟨[1, 0, 1, 0, 0], [[(1, 3), (2, 3), (3, 3)]], [28, 19]⟩)))) (.two (.two (.two (.one ⟨[0, 0], [[(1, 3)]], [0, 6]⟩) (.one ⟨[0, 1, 1, 1], [[(1, 1), (2, 1)]], [17, 18]⟩)) (.two (.one ⟨[1, 0, 1], [[(1, 1), (2, 1), (3, 1)]], [20, 21]⟩) (.one ⟨[0, 0, 1, 0, 0], [[(1, 3)]], [26, 27]⟩))) (.two (.two (.one ⟨[0, 0, 1], [[(1, 1)]], [13, 14]⟩) (.one ⟨[1, 1, 0, 0], [[(1, 3), (2, 3), (3, 3)]], [22, 23]⟩)) (.one ⟨[0, 0, 1, 1], [[(1, 1)]], [13, 14]⟩)))) (.two (.two (.two (.two (.one ⟨[1], [[(1, 1), (2, 1), (3, 1)]], [4, 5]⟩) (.one ⟨[0, 1, 1, 0], [[(1, 2), (2, 2)]], [15, 16]⟩)) (.two (.one ⟨[1, 0, 0], [[(1, 3), (2, 3), (3, 3)]], [28, 19]⟩) (.one ⟨[1, 1, 1, 1], [[(1, 1), (2, 1), (3, 1)]], [24, 25]⟩))) (.two (.two (.one ⟨[1, 1], [[(1, 1), (2, 1), (3, 1)]], [11, 12]⟩) (.one ⟨[1, 0, 1, 1], [[(1, 1), (2, 1), (3, 1)]], [20, 21]⟩)) (.one ⟨[0, 0, 1, 0], [[(1, 2)]], [26, 27]⟩))) (.two (.two (.two (.one ⟨[0, 1], [[(1, 1), (2, 1)]], [7, 8]⟩) (.one ⟨[1, 0, 0, 1], [[(1, 1), (2, 1), (3, 1)]], [20, 21]⟩)) (.two (.one ⟨[1, 1, 0], [[(1, 2), (2, 2), (3, 2)]], [22, 23]⟩) (.one ⟨[0, 0, 1, 0, 1], [[(1, 1)]], [13, 14]⟩))) (.two (.two (.one ⟨[0, 1, 0], [[(1, 2), (2, 2)]], [15, 16]⟩) (.one ⟨[1, 1, 0, 1], [[(1, 1), (2, 1), (3, 1)]], [24, 25]⟩)) (.one ⟨[0, 1, 0, 0], [[(1, 3), (2, 3)]], [15, 16]⟩))))) (by decide +kernel)
theorem fact17 : (substitutable L1 (window 1 1) (empty := false)) ∧
    (substitutable (difference L2 L3) (window 2 2) (empty := false)) :=
  And.intro fact6 <| fact16
-- Statement
theorem claim : (substitutable L1 (window 1 1) (empty := false)) ∧
    (substitutable (difference L2 L3) (window 2 2) (empty := false)) := fact17
end Claims.tomita_windows

-- Claim: tomita-no-window, proved
-- Theory: gallery.toml
-- Says: No window of any width works for Tomita 3 or 7.
-- Check: not some_window(Tomita3) and not some_window(Tomita7)
-- Let Tomita3: grammar("A -> 0 A | 1 B | λ; B -> 1 A | 0 C | λ; C -> 0 D; D -> 0 C | 1 D | λ")
-- Let Tomita7: regex("0* 1* 0* 1*")
-- Letters: 0 = "0", 1 = "1"
namespace Claims.tomita_no_window
-- grammar("A -> 0 A | 1 B | λ; B -> 1 A | 0 C | λ; C -> 0 D; D -> 0 C | 1 D | λ"), with the nonterminals 0 = A, 1 = B, 2 = C, 3 = D
def G1 : Grammar := [[[.t 0, .n 0], [.t 1, .n 1], []],
  [[.t 1, .n 0], [.t 0, .n 2], []],
  [[.t 0, .n 3]],
  [[.t 0, .n 2], [.t 1, .n 3], []]]
-- the regex 0* 1* 0* 1*
def L1 : Language := concat (concat (star (words [[0]])) (star (words [[1]]))) (concat (star (words [[0]])) (star (words [[1]])))
-- Evidence
theorem fact1 : (grammar G1) = grammar G1 :=
  rfl
def D1 : Dfa := ⟨5, 2, (packed (.one 0x2310b440) 3 1366 2), 0x16, by decide⟩
theorem fact2 : subset (grammar G1) D1.language :=
  D1.above ⟨3, ((packed (.one 0x82082) 5 820 4) 0), (packed (.one 0x800000020000000b0000002c0) 5 820 5)⟩ (by decide +kernel)
theorem fact3 : subset D1.language (grammar G1) :=
  D1.beneath (.two (.two (.one ⟨1, [[.symbol (.n 0)]], (0, [.expand 2]), [(0, [(0, [.expand 0])]), (1, [(0, [.expand 1])])]⟩) (.one ⟨3, [[.symbol (.n 2)]], (0, []), [(3, [(0, [.expand 0])]), (0, [])]⟩)) (.two (.one ⟨2, [[.symbol (.n 1)]], (0, [.expand 2]), [(2, [(0, [.expand 1])]), (0, [(0, [.expand 0])])]⟩) (.one ⟨4, [[.symbol (.n 3)]], (0, [.expand 2]), [(2, [(0, [.expand 0])]), (3, [(0, [.expand 1])])]⟩))) (by decide +kernel)
theorem fact4 : (grammar G1) = D1.language :=
  fact1.trans (equal_of_subsets fact2 fact3).eq
theorem fact5 : (grammar G1) [0, 0, 0, 0, 0, 0] :=
  inside_of fact1 (member _ [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2] (by decide +kernel))
theorem fact6 : (grammar G1) [0, 0, 0, 0, 0] :=
  inside_of fact1 (member _ [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2] (by decide +kernel))
theorem fact7 : (grammar G1) [1, 0, 0, 0, 0, 0, 0] :=
  inside_of fact1 (member _ [1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2] (by decide +kernel))
theorem fact8 : ¬ (grammar G1) [1, 0, 0, 0, 0, 0] :=
  outside_of fact1 (not_member _ ((packed (.one 0x2001) 2 2049 7) 0) ⟨3, ((packed (.one 0x5150101) 7 586 4) 0), (packed (.one 0x2002800000002002800000000002a00000000002b) 6 683 7)⟩ (by decide +kernel))
theorem fact9 : Fails (grammar G1) none none :=
  Fails.pumped none none [0, 0, 0] [0, 0, 0] [0, 0] [] [0, 0] [0, 0] [] [] [1] [] (by decide +kernel) (Tests.related (Tests.syntactic fact4 [[], [1], [1, 0], [1, 0, 0], [1, 0, 1]] [[], [0], [1, 0]]) [0, 0, 0, 0, 0] [0, 0, 0] (by decide +kernel)) (Tests.related (Tests.syntactic fact4 [[], [1], [1, 0], [1, 0, 0], [1, 0, 1]] [[], [0], [1, 0]]) [0, 0, 0, 0, 0, 0, 0, 0] [0, 0, 0, 0, 0, 0] (by decide +kernel)) (Tests.related (Tests.syntactic fact4 [[], [1], [1, 0], [1, 0, 0], [1, 0, 1]] [[], [0], [1, 0]]) [0, 0, 0, 0, 0, 0, 0] [0, 0, 0, 0, 0] (by decide +kernel)) fact5 fact6 fact7 fact8
theorem fact10 : ¬ (∃ k l, substitutable (grammar G1) (window k l) (empty := false)) :=
  fact9.all
def G2 : Grammar := [[[.n 1, .n 6]],
  [[.n 2, .n 4]],
  [[], [.n 3, .n 2]],
  [[.t 0]],
  [[], [.n 5, .n 4]],
  [[.t 1]],
  [[.n 7, .n 9]],
  [[], [.n 8, .n 7]],
  [[.t 0]],
  [[], [.n 10, .n 9]],
  [[.t 1]]]
theorem fact11 : L1 = grammar G2 :=
  (concat_eq 0 (concat_eq 1 (star_eq 2 (words_eq G2 3 [[0]] (by decide +kernel)) (by decide +kernel)) (star_eq 4 (words_eq G2 5 [[1]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (concat_eq 6 (star_eq 7 (words_eq G2 8 [[0]] (by decide +kernel)) (by decide +kernel)) (star_eq 9 (words_eq G2 10 [[1]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (by decide +kernel))
def D2 : Dfa := ⟨5, 2, (packed (.one 0x208d3440) 3 1366 2), 0x1e, by decide⟩
theorem fact12 : subset (grammar G2) D2.language :=
  D2.above ⟨3, ((packed (.one 0x7bce718c610842) 5 820 11) 0), (packed (.one 0x4204202182180042040021820001c3000021000010c000002000001000001800003c0) 5 820 5)⟩ (by decide +kernel)
theorem fact13 : subset D2.language (grammar G2) :=
  D2.beneath (.two (.two (.two (.one ⟨1, [[.symbol (.n 0)]], (0, [.expand 0, .expand 0, .expand 0, .expand 0, .expand 0, .expand 0, .expand 0]), [(1, [(0, [.expand 0, .expand 0, .expand 1, .expand 0]), (0, [.expand 0, .expand 0, .expand 0, .expand 0, .expand 0, .expand 1, .expand 0])]), (2, [(0, [.expand 0, .expand 0, .expand 0, .expand 1, .expand 0]), (0, [.expand 0, .expand 0, .expand 0, .expand 0, .expand 0, .expand 0, .expand 1, .expand 0])])]⟩) (.one ⟨4, [[.symbol (.n 9)]], (0, [.expand 0]), [(0, []), (4, [(0, [.expand 1, .expand 0])])]⟩)) (.one ⟨2, [[.symbol (.n 4), .symbol (.n 6)], [.symbol (.n 9)]], (1, [.expand 0]), [(3, [(0, [.expand 0, .expand 0, .expand 1, .expand 0])]), (2, [(0, [.expand 1, .expand 0]), (1, [.expand 1, .expand 0])])]⟩)) (.two (.one ⟨1, [[.symbol (.n 2), .symbol (.n 4), .symbol (.n 6)], [.symbol (.n 7), .symbol (.n 9)]], (1, [.expand 0, .expand 0]), [(1, [(0, [.expand 1, .expand 0]), (1, [.expand 1, .expand 0])]), (2, [(0, [.expand 0, .expand 1, .expand 0]), (1, [.expand 0, .expand 1, .expand 0])])]⟩) (.one ⟨3, [[.symbol (.n 7), .symbol (.n 9)]], (0, [.expand 0, .expand 0]), [(3, [(0, [.expand 1, .expand 0])]), (4, [(0, [.expand 0, .expand 1, .expand 0])])]⟩))) (by decide +kernel)
theorem fact14 : L1 = D2.language :=
  fact11.trans (equal_of_subsets fact12 fact13).eq
theorem fact15 : L1 [0, 0, 0, 0] :=
  inside_of fact11 (member _ [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0] (by decide +kernel))
theorem fact16 : L1 [0, 0, 1, 0, 0] :=
  inside_of fact11 (member _ [0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0] (by decide +kernel))
theorem fact17 : L1 [1, 0, 0, 0, 0] :=
  inside_of fact11 (member _ [0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0] (by decide +kernel))
theorem fact18 : ¬ L1 [1, 0, 0, 1, 0, 0] :=
  outside_of fact11 (not_member _ ((packed (.one 0x2041) 2 2049 7) 0) ⟨3, ((packed (.one 0x7fef78c6308421) 5 820 11) 0), (packed (.one 0x20000800860821800002080000086382000000f0c000000010000000430000000000000000040000000180000001f) 5 820 7)⟩ (by decide +kernel))
theorem fact19 : Fails L1 none none :=
  Fails.pumped none none [0, 0] [0, 0] [1, 0, 0] [] [0] [0] [] [] [1] [] (by decide +kernel) (Tests.related (Tests.syntactic fact14 [[], [1], [1, 0], [1, 0, 1], [1, 0, 1, 0]] [[], [0], [1, 0], [0, 1, 0]]) [0, 0, 0] [0, 0] (by decide +kernel)) (Tests.related (Tests.syntactic fact14 [[], [1], [1, 0], [1, 0, 1], [1, 0, 1, 0]] [[], [0], [1, 0], [0, 1, 0]]) [0, 0, 0, 0, 0] [0, 0, 0, 0] (by decide +kernel)) (Tests.related (Tests.syntactic fact14 [[], [1], [1, 0], [1, 0, 1], [1, 0, 1, 0]] [[], [0], [1, 0], [0, 1, 0]]) [0, 0, 1, 0, 0, 0] [0, 0, 1, 0, 0] (by decide +kernel)) fact15 fact16 fact17 fact18
theorem fact20 : ¬ (∃ k l, substitutable L1 (window k l) (empty := false)) :=
  fact19.all
theorem fact21 : (¬ (∃ k l, substitutable (grammar G1) (window k l) (empty := false))) ∧
    (¬ (∃ k l, substitutable L1 (window k l) (empty := false))) :=
  And.intro fact10 <| fact20
-- Statement
theorem claim : (¬ (∃ k l, substitutable (grammar G1) (window k l) (empty := false))) ∧
    (¬ (∃ k l, substitutable L1 (window k l) (empty := false))) := fact21
end Claims.tomita_no_window

-- Claim: mirrored-image, proved
-- Theory: gallery.toml
-- Says: Reversing the Dyck language of depth 2 and swapping its letters gives it back.
-- Check: equal(image(reverse(Capped2), [("a", "b"), ("b", "a")]), Capped2)
-- Let Capped(n): regex("(a" * n + "b)*" * n)
-- Let Capped2: Capped(2)
-- Letters: 0 = "a", 1 = "b"
namespace Claims.mirrored_image
-- the regex (a(ab)*b)*
def L1 : Language := star (concat (words [[0]]) (concat (star (words [[0, 1]])) (words [[1]])))
-- Evidence
def G1 : Grammar := [[[], [.n 1, .n 0]],
  [[.n 2, .n 3]],
  [[.t 0]],
  [[.n 4, .n 6]],
  [[], [.n 5, .n 4]],
  [[.t 0, .t 1]],
  [[.t 1]]]
theorem fact1 : L1 = grammar G1 :=
  (star_eq 0 (concat_eq 1 (words_eq G1 2 [[0]] (by decide +kernel)) (concat_eq 3 (star_eq 4 (words_eq G1 5 [[0, 1]] (by decide +kernel)) (by decide +kernel)) (words_eq G1 6 [[1]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (by decide +kernel))
def D1 : Dfa := ⟨4, 2, (packed (.one 0x8720) 2 2049 2), 0x2, by decide⟩
theorem fact2 : subset (grammar G1) D1.language :=
  D1.above ⟨2, ((packed (.one 0x124892) 3 1366 7) 0), (packed (.one 0x80100100080020010010) 3 1366 4)⟩ (by decide +kernel)
theorem fact3 : subset D1.language (grammar G1) :=
  D1.beneath (.two (.two (.one ⟨1, [[.symbol (.n 0)]], (0, [.expand 0]), [(1, [(0, [.expand 1, .expand 0, .expand 0])]), (0, [])]⟩) (.one ⟨3, [[.symbol (.t 1), .symbol (.n 4), .symbol (.n 6), .symbol (.n 0)]], (0, []), [(0, []), (3, [(0, [])])]⟩)) (.two (.one ⟨2, [[.symbol (.n 3), .symbol (.n 0)]], (0, []), [(2, [(0, [.expand 0, .expand 1, .expand 0])]), (0, [(0, [.expand 0, .expand 0, .expand 0])])]⟩) (.one ⟨2, [[.symbol (.n 4), .symbol (.n 6), .symbol (.n 0)]], (0, []), [(2, [(0, [.expand 1, .expand 0])]), (0, [(0, [.expand 0, .expand 0])])]⟩))) (by decide +kernel)
theorem fact4 : L1 = D1.language :=
  fact1.trans (equal_of_subsets fact2 fact3).eq
def G2 : Grammar := [[[], [.n 0, .n 1]],
  [[.n 3, .n 2]],
  [[.t 0]],
  [[.n 6, .n 4]],
  [[], [.n 4, .n 5]],
  [[.t 1, .t 0]],
  [[.t 1]]]
theorem fact5 : (reverse L1) = grammar G2 :=
  reverse_eq G2 fact1 (by decide +kernel)
def G3 : Grammar := [[[], [.n 0, .n 1]],
  [[.n 3, .n 2]],
  [[.t 1]],
  [[.n 6, .n 4]],
  [[], [.n 4, .n 5]],
  [[.t 0, .t 1]],
  [[.t 0]]]
theorem fact6 : (image (reverse L1) [(0, [1]), (1, [0])]) = grammar G3 :=
  image_eq G3 fact5 (by decide +kernel)
theorem fact7 : subset (grammar G3) D1.language :=
  D1.above ⟨2, ((packed (.one 0xa4512) 3 1366 7) 0), (packed (.one 0x20100100020080010010) 3 1366 4)⟩ (by decide +kernel)
theorem fact8 : subset (image (reverse L1) [(0, [1]), (1, [0])]) L1 :=
  subset_of fact6 fact4 fact7
theorem fact9 : subset D1.language (grammar G3) :=
  D1.beneath (.two (.two (.two (.one ⟨1, [[.symbol (.n 0)]], (0, [.begin 0 0, .finish]), [(1, [(0, [.begin 0 0, .climb 0 1, .expand 0, .expand 0, .expand 0])]), (0, [])]⟩) (.one ⟨2, [[.after 4 4, .symbol (.n 2), .after 0 0]], (0, []), [(2, [(0, [.climb 4 1, .expand 0])]), (3, [(0, [.finish, .expand 0])])]⟩)) (.one ⟨3, [[.symbol (.t 1), .after 4 4, .symbol (.n 2), .after 0 0]], (0, []), [(0, []), (4, [(0, [])])]⟩)) (.two (.one ⟨2, [[.symbol (.n 4), .symbol (.n 2), .after 0 0]], (0, []), [(2, [(0, [.begin 4 0, .climb 4 1, .expand 0])]), (3, [(0, [.begin 4 0, .finish, .expand 0])])]⟩) (.one ⟨1, [[.after 0 0]], (0, [.finish]), [(1, [(0, [.climb 0 1, .expand 0, .expand 0, .expand 0])]), (0, [])]⟩))) (by decide +kernel)
theorem fact10 : (image (reverse L1) [(0, [1]), (1, [0])]) = D1.language :=
  fact6.trans (equal_of_subsets fact7 fact9).eq
theorem fact11 : subset L1 (image (reverse L1) [(0, [1]), (1, [0])]) :=
  subset_of fact1 fact10 fact2
theorem fact12 : equal (image (reverse L1) [(0, [1]), (1, [0])]) L1 :=
  equal_of_subsets fact8 fact11
-- Statement
theorem claim : equal (image (reverse L1) [(0, [1]), (1, [0])]) L1 := fact12
end Claims.mirrored_image

-- Claim: kl-substitutable-languages, proved
-- Theory: kuriyama.toml
-- Says: The language a*b* is 1,1-substitutable in Yoshinaka's sense, and not 0,0-substitutable.
-- Source: Kuriyama 2014 (early version), section 2, k,l-Substitutable languages
-- Check: kl_substitutable(regex("a*b*"), 1, 1) and not kl_substitutable(regex("a*b*"), 0, 0)
-- Letters: 0 = "a", 1 = "b"
namespace Claims.kl_substitutable_languages
-- the regex a*b*
def L1 : Language := concat (star (words [[0]])) (star (words [[1]]))
-- Evidence
def G1 : Grammar := [[[.n 1, .n 3]],
  [[], [.n 2, .n 1]],
  [[.t 0]],
  [[], [.n 4, .n 3]],
  [[.t 1]]]
theorem fact1 : L1 = grammar G1 :=
  (concat_eq 0 (star_eq 1 (words_eq G1 2 [[0]] (by decide +kernel)) (by decide +kernel)) (star_eq 3 (words_eq G1 4 [[1]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel))
def D1 : Dfa := ⟨3, 2, (packed (.one 0x890) 2 2049 2), 0x6, by decide⟩
theorem fact2 : subset (grammar G1) D1.language :=
  D1.above ⟨2, ((packed (.one 0x6c92) 3 1366 5) 0), (packed (.one 0x120980402030) 3 1366 3)⟩ (by decide +kernel)
theorem fact3 : subset D1.language (grammar G1) :=
  D1.beneath (.two (.two (.one ⟨1, [[.symbol (.n 0)]], (0, [.expand 0, .expand 0, .expand 0]), [(1, [(0, [.expand 0, .expand 1, .expand 0])]), (2, [(0, [.expand 0, .expand 0, .expand 1, .expand 0])])]⟩) (.one ⟨2, [[.symbol (.n 3)]], (0, [.expand 0]), [(0, []), (2, [(0, [.expand 1, .expand 0])])]⟩)) (.one ⟨1, [[.symbol (.n 1), .symbol (.n 3)]], (0, [.expand 0, .expand 0]), [(1, [(0, [.expand 1, .expand 0])]), (2, [(0, [.expand 0, .expand 1, .expand 0])])]⟩)) (by decide +kernel)
theorem fact4 : L1 = D1.language :=
  fact1.trans (equal_of_subsets fact2 fact3).eq
theorem fact5 : substitutable L1 (window 1 1) (empty := false) :=
  Dfa.substitutable_of fact4 (Tests.window 1 1) _ ((packed (.one 0x1b0) 3 1366 3) 0) [0, 1] (.two (.two (.two (.one ⟨[0], [[(1, 1)]], [2, 3]⟩) (.one ⟨[1, 1], [[(1, 2), (2, 2)]], [0, 4]⟩)) (.one ⟨[0, 0], [[(1, 1)]], [2, 3]⟩)) (.two (.one ⟨[1], [[(1, 2), (2, 2)]], [0, 4]⟩) (.one ⟨[0, 1], [[(1, 2)]], [2, 3]⟩))) (by decide +kernel)
theorem fact6 : substitutable L1 (framed 1 1) (empty := false) :=
  framed_iff.2 fact5
theorem fact7 : L1 [0] :=
  inside_of fact1 (member _ [0, 1, 0, 0, 0, 0] (by decide +kernel))
theorem fact8 : L1 [1] :=
  inside_of fact1 (member _ [0, 0, 1, 0, 0, 0] (by decide +kernel))
theorem fact9 : L1 [0, 0] :=
  inside_of fact1 (member _ [0, 1, 0, 0, 1, 0, 0, 0, 0] (by decide +kernel))
theorem fact10 : ¬ L1 [1, 0] :=
  outside_of fact1 (not_member _ ((packed (.one 0x21) 2 2049 3) 0) ⟨2, ((packed (.one 0x3d5) 2 2049 5) 0), (packed (.one 0x22c0043) 2 2049 3)⟩ (by decide +kernel))
theorem fact11 : ¬ (substitutable L1 (window 0 0) (empty := false)) :=
  not_substitutable [0] [1] [] [] [] [0] (by decide +kernel) (Tests.related (Tests.window 0 0) [0] [1] (by decide +kernel)) fact7 fact8 fact9 fact10
theorem fact12 : ¬ (substitutable L1 (framed 0 0) (empty := false)) :=
  mt framed_iff.1 fact11
theorem fact13 : (substitutable L1 (framed 1 1) (empty := false)) ∧
    (¬ (substitutable L1 (framed 0 0) (empty := false))) :=
  And.intro fact6 <| fact12
-- Statement
theorem claim : (substitutable L1 (framed 1 1) (empty := false)) ∧
    (¬ (substitutable L1 (framed 0 0) (empty := false))) := fact13
end Claims.kl_substitutable_languages

-- Claim: definition-1-as-printed, refuted
-- Theory: kuriyama.toml
-- Says: With empty factors allowed, a⁺ is substitutable under the trivial relation.
-- Source: Kuriyama 2014 (early version), Definition 1 as printed, which lets a factor be empty
-- Check: substitutable(regex("a+"), trivial(), empty=True)
-- Letters: 0 = "a"
namespace Claims.definition_1_as_printed
-- the regex a+
def L1 : Language := concat (words [[0]]) (star (words [[0]]))
-- Evidence
def G1 : Grammar := [[[.n 1, .n 2]],
  [[.t 0]],
  [[], [.n 3, .n 2]],
  [[.t 0]]]
theorem fact1 : L1 = grammar G1 :=
  (concat_eq 0 (words_eq G1 1 [[0]] (by decide +kernel)) (star_eq 2 (words_eq G1 3 [[0]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel))
theorem fact2 : L1 [0, 0] :=
  inside_of fact1 (member _ [0, 0, 0, 1, 0, 0, 0] (by decide +kernel))
theorem fact3 : L1 [0] :=
  inside_of fact1 (member _ [0, 0, 0, 0] (by decide +kernel))
theorem fact4 : ¬ L1 [] :=
  outside_of fact1 (not_member _ ((packed (.one 0x1) 1 4097 1) 0) ⟨0, ((packed (.one 0x3) 1 4097 4) 0), (packed (.one 0x0) 1 4097 1)⟩ (by decide +kernel))
theorem fact5 : ¬ (substitutable L1 trivialRelation (empty := true)) :=
  not_substitutable [0] [] [0] [] [] [] (by decide +kernel) (Tests.related Tests.trivial [0] [] (by decide +kernel)) fact2 fact3 fact3 fact4
-- Statement
theorem claim : ¬ (substitutable L1 trivialRelation (empty := true)) := fact5
end Claims.definition_1_as_printed

-- Claim: definition-1-repaired, proved
-- Theory: kuriyama.toml
-- Says: With non-empty factors only, a⁺ and ab* are substitutable under the trivial relation.
-- Source: Kuriyama 2014 (early version), Definition 1, for the factors that the learner compares
-- Check: substitutable(regex("a+"), trivial()) and substitutable(regex("ab*"), trivial())
-- Letters: 0 = "a", 1 = "b"
namespace Claims.definition_1_repaired
-- the regex a+
def L1 : Language := concat (words [[0]]) (star (words [[0]]))
-- the regex ab*
def L2 : Language := concat (words [[0]]) (star (words [[1]]))
-- Evidence
def G1 : Grammar := [[[.n 1, .n 2]],
  [[.t 0]],
  [[], [.n 3, .n 2]],
  [[.t 0]]]
theorem fact1 : L1 = grammar G1 :=
  (concat_eq 0 (words_eq G1 1 [[0]] (by decide +kernel)) (star_eq 2 (words_eq G1 3 [[0]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel))
def D1 : Dfa := ⟨3, 1, (packed (.one 0x28) 2 2049 1), 0x4, by decide⟩
theorem fact2 : subset (grammar G1) D1.language :=
  D1.above ⟨2, ((packed (.one 0x912) 3 1366 4) 0), (packed (.one 0x804004020) 3 1366 3)⟩ (by decide +kernel)
theorem fact3 : subset D1.language (grammar G1) :=
  D1.beneath (.two (.one ⟨1, [[.symbol (.n 0)]], (0, []), [(1, [(0, [.expand 0, .expand 0])])]⟩) (.one ⟨2, [[.symbol (.n 2)]], (0, [.expand 0]), [(1, [(0, [.expand 1, .expand 0])])]⟩)) (by decide +kernel)
theorem fact4 : L1 = D1.language :=
  fact1.trans (equal_of_subsets fact2 fact3).eq
theorem fact5 : substitutable L1 trivialRelation (empty := false) :=
  Dfa.substitutable_of fact4 Tests.trivial _ ((packed (.one 0x1b0) 3 1366 3) 0) [0] (.one ⟨[0], [[(1, 2), (2, 2)]], [0]⟩) (by decide +kernel)
def G2 : Grammar := [[[.n 1, .n 2]],
  [[.t 0]],
  [[], [.n 3, .n 2]],
  [[.t 1]]]
theorem fact6 : L2 = grammar G2 :=
  (concat_eq 0 (words_eq G2 1 [[0]] (by decide +kernel)) (star_eq 2 (words_eq G2 3 [[1]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel))
def D2 : Dfa := ⟨3, 2, (packed (.one 0x820) 2 2049 2), 0x4, by decide⟩
theorem fact7 : subset (grammar G2) D2.language :=
  D2.above ⟨2, ((packed (.one 0x912) 3 1366 4) 0), (packed (.one 0x804004020) 3 1366 3)⟩ (by decide +kernel)
theorem fact8 : subset D2.language (grammar G2) :=
  D2.beneath (.two (.one ⟨1, [[.symbol (.n 0)]], (0, []), [(1, [(0, [.expand 0, .expand 0])]), (0, [])]⟩) (.one ⟨2, [[.symbol (.n 2)]], (0, [.expand 0]), [(0, []), (1, [(0, [.expand 1, .expand 0])])]⟩)) (by decide +kernel)
theorem fact9 : L2 = D2.language :=
  fact6.trans (equal_of_subsets fact7 fact8).eq
theorem fact10 : substitutable L2 trivialRelation (empty := false) :=
  Dfa.substitutable_of fact9 Tests.trivial _ ((packed (.one 0x110) 3 1366 3) 0) [0, 0] (.one ⟨[0], [[(1, 2)], [(2, 2)]], [0, 0]⟩) (by decide +kernel)
theorem fact11 : (substitutable L1 trivialRelation (empty := false)) ∧
    (substitutable L2 trivialRelation (empty := false)) :=
  And.intro fact5 <| fact10
-- Statement
theorem claim : (substitutable L1 trivialRelation (empty := false)) ∧
    (substitutable L2 trivialRelation (empty := false)) := fact11
end Claims.definition_1_repaired

-- Claim: definition-1-readings-differ, proved
-- Theory: kuriyama.toml
-- Says: Under the trivial relation, ab* and {λ, a} are substitutable with non-empty factors, and not once a factor may be empty.
-- Source: Kuriyama 2014 (early version), Definition 1; sharper form
-- Check: all(substitutable(L, trivial()) and not substitutable(L, trivial(), empty=True) for L in [regex("ab*"), words("", "a")])
-- Letters: 0 = "a", 1 = "b"
namespace Claims.definition_1_readings_differ
-- the regex ab*
def L1 : Language := concat (words [[0]]) (star (words [[1]]))
-- Evidence
def G1 : Grammar := [[[.n 1, .n 2]],
  [[.t 0]],
  [[], [.n 3, .n 2]],
  [[.t 1]]]
theorem fact1 : L1 = grammar G1 :=
  (concat_eq 0 (words_eq G1 1 [[0]] (by decide +kernel)) (star_eq 2 (words_eq G1 3 [[1]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel))
def D1 : Dfa := ⟨3, 2, (packed (.one 0x820) 2 2049 2), 0x4, by decide⟩
theorem fact2 : subset (grammar G1) D1.language :=
  D1.above ⟨2, ((packed (.one 0x912) 3 1366 4) 0), (packed (.one 0x804004020) 3 1366 3)⟩ (by decide +kernel)
theorem fact3 : subset D1.language (grammar G1) :=
  D1.beneath (.two (.one ⟨1, [[.symbol (.n 0)]], (0, []), [(1, [(0, [.expand 0, .expand 0])]), (0, [])]⟩) (.one ⟨2, [[.symbol (.n 2)]], (0, [.expand 0]), [(0, []), (1, [(0, [.expand 1, .expand 0])])]⟩)) (by decide +kernel)
theorem fact4 : L1 = D1.language :=
  fact1.trans (equal_of_subsets fact2 fact3).eq
theorem fact5 : substitutable L1 trivialRelation (empty := false) :=
  Dfa.substitutable_of fact4 Tests.trivial _ ((packed (.one 0x110) 3 1366 3) 0) [0, 0] (.one ⟨[0], [[(1, 2)], [(2, 2)]], [0, 0]⟩) (by decide +kernel)
theorem fact6 : L1 [0] :=
  inside_of fact1 (member _ [0, 0, 0, 0] (by decide +kernel))
theorem fact7 : L1 [0, 1] :=
  inside_of fact1 (member _ [0, 0, 0, 1, 0, 0, 0] (by decide +kernel))
theorem fact8 : ¬ L1 [1, 0] :=
  outside_of fact1 (not_member _ ((packed (.one 0x21) 2 2049 3) 0) ⟨2, ((packed (.one 0x3) 1 4097 4) 0), (packed (.one 0x0) 1 4097 3)⟩ (by decide +kernel))
theorem fact9 : ¬ (substitutable L1 trivialRelation (empty := true)) :=
  not_substitutable [] [1] [0] [] [] [0] (by decide +kernel) (Tests.related Tests.trivial [] [1] (by decide +kernel)) fact6 fact7 fact6 fact8
theorem fact10 : (substitutable L1 trivialRelation (empty := false)) ∧
    (¬ (substitutable L1 trivialRelation (empty := true))) :=
  And.intro fact5 <| fact9
def G2 : Grammar := [[[], [.t 0]]]
theorem fact11 : (words [[], [0]]) = grammar G2 :=
  (words_eq G2 0 [[], [0]] (by decide +kernel))
def D2 : Dfa := ⟨3, 1, (packed (.one 0x8) 2 2049 1), 0x6, by decide⟩
theorem fact12 : subset (grammar G2) D2.language :=
  D2.above ⟨2, ((packed (.one 0x2) 2 2049 1) 0), (packed (.one 0x30) 3 1366 3)⟩ (by decide +kernel)
theorem fact13 : subset D2.language (grammar G2) :=
  D2.beneath (.two (.one ⟨1, [[.symbol (.n 0)]], (0, [.expand 0]), [(1, [(0, [.expand 1])])]⟩) (.one ⟨2, [[]], (0, []), [(0, [])]⟩)) (by decide +kernel)
theorem fact14 : (words [[], [0]]) = D2.language :=
  fact11.trans (equal_of_subsets fact12 fact13).eq
theorem fact15 : substitutable (words [[], [0]]) trivialRelation (empty := false) :=
  Dfa.substitutable_of fact14 Tests.trivial _ ((packed (.one 0x1b0) 3 1366 3) 0) [0] (.one ⟨[0], [[(1, 2)]], [0]⟩) (by decide +kernel)
theorem fact16 : (words [[], [0]]) [] :=
  show [] ∈ [[], [0]] from (by decide +kernel)
theorem fact17 : (words [[], [0]]) [0] :=
  show [0] ∈ [[], [0]] from (by decide +kernel)
theorem fact18 : ¬ (words [[], [0]]) [0, 0] :=
  show [0, 0] ∉ [[], [0]] from (by decide +kernel)
theorem fact19 : ¬ (substitutable (words [[], [0]]) trivialRelation (empty := true)) :=
  not_substitutable [] [0] [] [] [0] [] (by decide +kernel) (Tests.related Tests.trivial [] [0] (by decide +kernel)) fact16 fact17 fact17 fact18
theorem fact20 : (substitutable (words [[], [0]]) trivialRelation (empty := false)) ∧
    (¬ (substitutable (words [[], [0]]) trivialRelation (empty := true))) :=
  And.intro fact15 <| fact19
theorem fact21 : ((substitutable L1 trivialRelation (empty := false)) ∧
    (¬ (substitutable L1 trivialRelation (empty := true)))) ∧
    ((substitutable (words [[], [0]]) trivialRelation (empty := false)) ∧
    (¬ (substitutable (words [[], [0]]) trivialRelation (empty := true)))) :=
  And.intro fact10 <| fact20
-- Statement
theorem claim : ((substitutable L1 trivialRelation (empty := false)) ∧
    (¬ (substitutable L1 trivialRelation (empty := true)))) ∧
    ((substitutable (words [[], [0]]) trivialRelation (empty := false)) ∧
    (¬ (substitutable (words [[], [0]]) trivialRelation (empty := true)))) := fact21
end Claims.definition_1_readings_differ

-- Claim: one-a-by-counting, proved
-- Theory: kuriyama.toml
-- Says: b* ∪ b*ab* is substitutable when a is counted up to 1, even with empty factors.
-- Source: Kuriyama 2014 (early version), section 3, second Claim
-- Check: substitutable(OneA, count("a", 1), empty=True)
-- Let OneA: regex("b* | b*ab*")
-- Letters: 0 = "a", 1 = "b"
namespace Claims.one_a_by_counting
-- the regex b* | b*ab*
def L1 : Language := union (star (words [[1]])) (concat (star (words [[1]])) (concat (words [[0]]) (star (words [[1]]))))
-- Evidence
def G1 : Grammar := [[[.n 1], [.n 3]],
  [[], [.n 2, .n 1]],
  [[.t 1]],
  [[.n 4, .n 6]],
  [[], [.n 5, .n 4]],
  [[.t 1]],
  [[.n 7, .n 8]],
  [[.t 0]],
  [[], [.n 9, .n 8]],
  [[.t 1]]]
theorem fact1 : L1 = grammar G1 :=
  (union_eq 0 (star_eq 1 (words_eq G1 2 [[1]] (by decide +kernel)) (by decide +kernel)) (concat_eq 3 (star_eq 4 (words_eq G1 5 [[1]] (by decide +kernel)) (by decide +kernel)) (concat_eq 6 (words_eq G1 7 [[0]] (by decide +kernel)) (star_eq 8 (words_eq G1 9 [[1]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (by decide +kernel))
def D1 : Dfa := ⟨3, 2, (packed (.one 0x860) 2 2049 2), 0x6, by decide⟩
theorem fact2 : subset (grammar G1) D1.language :=
  D1.above ⟨2, ((packed (.one 0x24492492) 3 1366 10) 0), (packed (.one 0x20100100802010100402030) 3 1366 3)⟩ (by decide +kernel)
theorem fact3 : subset D1.language (grammar G1) :=
  D1.beneath (.two (.two (.one ⟨1, [[.symbol (.n 0)]], (0, [.expand 0, .expand 0]), [(1, [(0, [.expand 1, .expand 0, .expand 0, .expand 0, .expand 0])]), (2, [(0, [.expand 0, .expand 1, .expand 0]), (0, [.expand 1, .expand 0, .expand 1, .expand 0])])]⟩) (.one ⟨1, [[.symbol (.n 1)], [.symbol (.n 4), .symbol (.n 6)]], (0, [.expand 0]), [(1, [(1, [.expand 0, .expand 0, .expand 0])]), (2, [(0, [.expand 1, .expand 0]), (1, [.expand 1, .expand 0])])]⟩)) (.one ⟨2, [[.symbol (.n 8)]], (0, [.expand 0]), [(0, []), (1, [(0, [.expand 1, .expand 0])])]⟩)) (by decide +kernel)
theorem fact4 : L1 = D1.language :=
  fact1.trans (equal_of_subsets fact2 fact3).eq
theorem fact5 : substitutable L1 (count 0 1) (empty := true) :=
  Dfa.substitutable_of fact4 (Tests.count 0 1) _ ((packed (.one 0x1b0) 3 1366 3) 0) [1, 0] (.two (.one ⟨[], [[(1, 1), (2, 2)]], [1, 0]⟩) (.one ⟨[0], [[(1, 2)]], [0, 1]⟩)) (by decide +kernel)
-- Statement
theorem claim : substitutable L1 (count 0 1) (empty := true) := fact5
end Claims.one_a_by_counting

-- Claim: one-a-no-window, proved
-- Theory: kuriyama.toml
-- Says: No window makes b* ∪ b*ab* substitutable.
-- Source: Kuriyama 2014 (early version), section 3, second Claim
-- Check: not some_window(OneA)
-- Let OneA: regex("b* | b*ab*")
-- Letters: 0 = "a", 1 = "b"
namespace Claims.one_a_no_window
-- the regex b* | b*ab*
def L1 : Language := union (star (words [[1]])) (concat (star (words [[1]])) (concat (words [[0]]) (star (words [[1]]))))
-- Evidence
def G1 : Grammar := [[[.n 1], [.n 3]],
  [[], [.n 2, .n 1]],
  [[.t 1]],
  [[.n 4, .n 6]],
  [[], [.n 5, .n 4]],
  [[.t 1]],
  [[.n 7, .n 8]],
  [[.t 0]],
  [[], [.n 9, .n 8]],
  [[.t 1]]]
theorem fact1 : L1 = grammar G1 :=
  (union_eq 0 (star_eq 1 (words_eq G1 2 [[1]] (by decide +kernel)) (by decide +kernel)) (concat_eq 3 (star_eq 4 (words_eq G1 5 [[1]] (by decide +kernel)) (by decide +kernel)) (concat_eq 6 (words_eq G1 7 [[0]] (by decide +kernel)) (star_eq 8 (words_eq G1 9 [[1]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (by decide +kernel))
def D1 : Dfa := ⟨3, 2, (packed (.one 0x860) 2 2049 2), 0x6, by decide⟩
theorem fact2 : subset (grammar G1) D1.language :=
  D1.above ⟨2, ((packed (.one 0x24492492) 3 1366 10) 0), (packed (.one 0x20100100802010100402030) 3 1366 3)⟩ (by decide +kernel)
theorem fact3 : subset D1.language (grammar G1) :=
  D1.beneath (.two (.two (.one ⟨1, [[.symbol (.n 0)]], (0, [.expand 0, .expand 0]), [(1, [(0, [.expand 1, .expand 0, .expand 0, .expand 0, .expand 0])]), (2, [(0, [.expand 0, .expand 1, .expand 0]), (0, [.expand 1, .expand 0, .expand 1, .expand 0])])]⟩) (.one ⟨1, [[.symbol (.n 1)], [.symbol (.n 4), .symbol (.n 6)]], (0, [.expand 0]), [(1, [(1, [.expand 0, .expand 0, .expand 0])]), (2, [(0, [.expand 1, .expand 0]), (1, [.expand 1, .expand 0])])]⟩)) (.one ⟨2, [[.symbol (.n 8)]], (0, [.expand 0]), [(0, []), (1, [(0, [.expand 1, .expand 0])])]⟩)) (by decide +kernel)
theorem fact4 : L1 = D1.language :=
  fact1.trans (equal_of_subsets fact2 fact3).eq
def G2 : Grammar := [[[], [.n 1, .n 0]],
  [[.t 1]]]
theorem fact5 : (star (words [[1]])) = grammar G2 :=
  (star_eq 0 (words_eq G2 1 [[1]] (by decide +kernel)) (by decide +kernel))
theorem fact6 : (star (words [[1]])) [1, 1] :=
  inside_of fact5 (member _ [1, 0, 0, 1, 0, 0, 0] (by decide +kernel))
def G3 : Grammar := [[[.n 1, .n 3]],
  [[], [.n 2, .n 1]],
  [[.t 1]],
  [[.n 4, .n 5]],
  [[.t 0]],
  [[], [.n 6, .n 5]],
  [[.t 1]]]
theorem fact7 : (concat (star (words [[1]])) (concat (words [[0]]) (star (words [[1]])))) = grammar G3 :=
  (concat_eq 0 (star_eq 1 (words_eq G3 2 [[1]] (by decide +kernel)) (by decide +kernel)) (concat_eq 3 (words_eq G3 4 [[0]] (by decide +kernel)) (star_eq 5 (words_eq G3 6 [[1]] (by decide +kernel)) (by decide +kernel)) (by decide +kernel)) (by decide +kernel))
theorem fact8 : ¬ (concat (star (words [[1]])) (concat (words [[0]]) (star (words [[1]])))) [1, 1] :=
  outside_of fact7 (not_member _ ((packed (.one 0x25) 2 2049 3) 0) ⟨2, ((packed (.one 0x7ff9) 3 1366 7) 0), (packed (.one 0x8a6e00) 3 1366 3)⟩ (by decide +kernel))
theorem fact9 : L1 [1, 1] :=
  Or.inl fact6
theorem fact10 : ¬ (star (words [[1]])) [1, 0, 1] :=
  outside_of fact5 (not_member _ ((packed (.one 0x91) 2 2049 4) 0) ⟨2, ((packed (.one 0xf) 2 2049 2) 0), (packed (.one 0x20b) 2 2049 4)⟩ (by decide +kernel))
theorem fact11 : (concat (star (words [[1]])) (concat (words [[0]]) (star (words [[1]])))) [1, 0, 1] :=
  inside_of fact7 (member _ [0, 1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0] (by decide +kernel))
theorem fact12 : L1 [1, 0, 1] :=
  Or.inr fact11
theorem fact13 : ¬ (star (words [[1]])) [0, 1, 1] :=
  outside_of fact5 (not_member _ ((packed (.one 0x94) 2 2049 4) 0) ⟨2, ((packed (.one 0x3) 1 4097 2) 0), (packed (.one 0x1) 1 4097 4)⟩ (by decide +kernel))
theorem fact14 : (concat (star (words [[1]])) (concat (words [[0]]) (star (words [[1]])))) [0, 1, 1] :=
  inside_of fact7 (member _ [0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0] (by decide +kernel))
theorem fact15 : L1 [0, 1, 1] :=
  Or.inr fact14
theorem fact16 : ¬ (star (words [[1]])) [0, 1, 0, 1] :=
  outside_of fact5 (not_member _ ((packed (.one 0x244) 2 2049 5) 0) ⟨3, ((packed (.one 0x3) 1 4097 2) 0), (packed (.one 0x1) 1 4097 5)⟩ (by decide +kernel))
theorem fact17 : ¬ (concat (star (words [[1]])) (concat (words [[0]]) (star (words [[1]])))) [0, 1, 0, 1] :=
  outside_of fact7 (not_member _ ((packed (.one 0x244) 2 2049 5) 0) ⟨3, ((packed (.one 0x1b1249) 3 1366 7) 0), (packed (.one 0x800980002000c00000008006) 3 1366 5)⟩ (by decide +kernel))
theorem fact18 : ¬ L1 [0, 1, 0, 1] :=
  fun either => Or.elim either fact16 fact17
theorem fact19 : Fails L1 none none :=
  Fails.pumped none none [1] [1] [0, 1] [] [1] [1] [] [] [0] [] (by decide +kernel) (Tests.related (Tests.syntactic fact4 [[], [0], [0, 0]] [[], [0]]) [1, 1] [1] (by decide +kernel)) (Tests.related (Tests.syntactic fact4 [[], [0], [0, 0]] [[], [0]]) [1, 1, 1] [1, 1] (by decide +kernel)) (Tests.related (Tests.syntactic fact4 [[], [0], [0, 0]] [[], [0]]) [1, 0, 1, 1] [1, 0, 1] (by decide +kernel)) fact9 fact12 fact15 fact18
theorem fact20 : ¬ (∃ k l, substitutable L1 (window k l) (empty := false)) :=
  fact19.all
-- Statement
theorem claim : ¬ (∃ k l, substitutable L1 (window k l) (empty := false)) := fact20
end Claims.one_a_no_window

-- Claim: one-a-proof-as-printed, refuted
-- Theory: kuriyama.toml
-- Says: Every window relates the letters b and a.
-- Source: Kuriyama 2014 (early version), section 3, proof of the second Claim
-- Check: all(related(window(k, l), "b", "a") for k in upto(3) for l in upto(3))
-- Letters: 0 = "b", 1 = "a"
namespace Claims.one_a_proof_as_printed
-- Evidence
theorem fact1 : ¬ ((window 0 1) [0] [1]) :=
  (Tests.unrelated (Tests.window 0 1) [0] [1] (by decide +kernel))
theorem fact2 : ¬ (((window 0 0) [0] [1]) ∧
    ((window 0 1) [0] [1]) ∧
    ((window 0 2) [0] [1]) ∧
    ((window 0 3) [0] [1]) ∧
    ((window 1 0) [0] [1]) ∧
    ((window 1 1) [0] [1]) ∧
    ((window 1 2) [0] [1]) ∧
    ((window 1 3) [0] [1]) ∧
    ((window 2 0) [0] [1]) ∧
    ((window 2 1) [0] [1]) ∧
    ((window 2 2) [0] [1]) ∧
    ((window 2 3) [0] [1]) ∧
    ((window 3 0) [0] [1]) ∧
    ((window 3 1) [0] [1]) ∧
    ((window 3 2) [0] [1]) ∧
    ((window 3 3) [0] [1])) :=
  fun all => fact1 all.2.1
-- Statement
theorem claim : ¬ (((window 0 0) [0] [1]) ∧
    ((window 0 1) [0] [1]) ∧
    ((window 0 2) [0] [1]) ∧
    ((window 0 3) [0] [1]) ∧
    ((window 1 0) [0] [1]) ∧
    ((window 1 1) [0] [1]) ∧
    ((window 1 2) [0] [1]) ∧
    ((window 1 3) [0] [1]) ∧
    ((window 2 0) [0] [1]) ∧
    ((window 2 1) [0] [1]) ∧
    ((window 2 2) [0] [1]) ∧
    ((window 2 3) [0] [1]) ∧
    ((window 3 0) [0] [1]) ∧
    ((window 3 1) [0] [1]) ∧
    ((window 3 2) [0] [1]) ∧
    ((window 3 3) [0] [1])) := fact2
end Claims.one_a_proof_as_printed

-- Claim: lemma-1-can-be-strict, proved
-- Theory: kuriyama.toml
-- Says: The language {a, b, ab} is substitutable under the intersection of window(1, 0) and window(0, 1), and under neither alone.
-- Source: Kuriyama 2014 (early version), Lemma 1; sharper form
-- Check: all(substitutable(L, window(1, 0) & window(0, 1)) and not substitutable(L, window(1, 0)) and not substitutable(L, window(0, 1)) for L in [words("a", "b", "ab")])
-- Letters: 0 = "a", 1 = "b"
namespace Claims.lemma_1_can_be_strict
-- Evidence
def G1 : Grammar := [[[.t 0], [.t 1], [.t 0, .t 1]]]
theorem fact1 : (words [[0], [1], [0, 1]]) = grammar G1 :=
  (words_eq G1 0 [[0], [1], [0, 1]] (by decide +kernel))
def D1 : Dfa := ⟨4, 2, (packed (.one 0xce0) 2 2049 2), 0xc, by decide⟩
theorem fact2 : subset (grammar G1) D1.language :=
  D1.above ⟨2, ((packed (.one 0x2) 2 2049 1) 0), (packed (.one 0xc0) 4 1025 4)⟩ (by decide +kernel)
theorem fact3 : subset D1.language (grammar G1) :=
  D1.beneath (.two (.two (.one ⟨1, [[.symbol (.n 0)]], (0, []), [(1, [(0, [.expand 2]), (0, [.expand 0])]), (2, [(0, [.expand 1])])]⟩) (.one ⟨3, [[]], (0, []), [(0, []), (0, [])]⟩)) (.one ⟨2, [[.symbol (.t 1)], []], (1, []), [(0, []), (2, [(0, [])])]⟩)) (by decide +kernel)
theorem fact4 : (words [[0], [1], [0, 1]]) = D1.language :=
  fact1.trans (equal_of_subsets fact2 fact3).eq
theorem fact5 : substitutable (words [[0], [1], [0, 1]]) (product (window 1 0) (window 0 1)) (empty := false) :=
  Dfa.substitutable_of fact4 (Tests.product (Tests.window 1 0) (Tests.window 0 1)) _ ((packed (.one 0xce60) 4 1025 4) 0) [0, 1] (.two (.two (.one ⟨[0], [[(1, 2)]], [0, 2]⟩) (.one ⟨[0, 1], [[(1, 3)]], [0, 2]⟩)) (.one ⟨[1], [[(1, 3), (2, 3)]], [0, 1]⟩)) (by decide +kernel)
theorem fact6 : (words [[0], [1], [0, 1]]) [0] :=
  show [0] ∈ [[0], [1], [0, 1]] from (by decide +kernel)
theorem fact7 : (words [[0], [1], [0, 1]]) [0, 1] :=
  show [0, 1] ∈ [[0], [1], [0, 1]] from (by decide +kernel)
theorem fact8 : ¬ (words [[0], [1], [0, 1]]) [0, 1, 1] :=
  show [0, 1, 1] ∉ [[0], [1], [0, 1]] from (by decide +kernel)
theorem fact9 : ¬ (substitutable (words [[0], [1], [0, 1]]) (window 1 0) (empty := false)) :=
  not_substitutable [0] [0, 1] [] [] [] [1] (by decide +kernel) (Tests.related (Tests.window 1 0) [0] [0, 1] (by decide +kernel)) fact6 fact7 fact7 fact8
theorem fact10 : (words [[0], [1], [0, 1]]) [1] :=
  show [1] ∈ [[0], [1], [0, 1]] from (by decide +kernel)
theorem fact11 : ¬ (words [[0], [1], [0, 1]]) [0, 0, 1] :=
  show [0, 0, 1] ∉ [[0], [1], [0, 1]] from (by decide +kernel)
theorem fact12 : ¬ (substitutable (words [[0], [1], [0, 1]]) (window 0 1) (empty := false)) :=
  not_substitutable [1] [0, 1] [] [] [0] [] (by decide +kernel) (Tests.related (Tests.window 0 1) [1] [0, 1] (by decide +kernel)) fact10 fact7 fact7 fact11
theorem fact13 : (substitutable (words [[0], [1], [0, 1]]) (product (window 1 0) (window 0 1)) (empty := false)) ∧
    (¬ (substitutable (words [[0], [1], [0, 1]]) (window 1 0) (empty := false))) ∧
    (¬ (substitutable (words [[0], [1], [0, 1]]) (window 0 1) (empty := false))) :=
  And.intro fact5 <| And.intro fact9 <| fact12
-- Statement
theorem claim : (substitutable (words [[0], [1], [0, 1]]) (product (window 1 0) (window 0 1)) (empty := false)) ∧
    (¬ (substitutable (words [[0], [1], [0, 1]]) (window 1 0) (empty := false))) ∧
    (¬ (substitutable (words [[0], [1], [0, 1]]) (window 0 1) (empty := false))) := fact13
end Claims.lemma_1_can_be_strict

-- Claim: hierarchy-first-step, proved
-- Theory: kuriyama.toml
-- Says: With non-empty factors, the trivial relation suffices for {λ, a}. It fails for {a, ab}, where window(0, 1) suffices, and for {a, ba}, where window(1, 0) does.
-- Source: Kuriyama 2014 (early version), section 3, before Fact 3.1; sharper form
-- Check: substitutable(words("", "a"), trivial()) and not substitutable(words("a", "ab"), trivial()) and substitutable(words("a", "ab"), window(0, 1)) and not substitutable(words("a", "ba"), trivial()) and substitutable(words("a", "ba"), window(1, 0))
-- Letters: 0 = "a", 1 = "b"
namespace Claims.hierarchy_first_step
-- Evidence
def G1 : Grammar := [[[], [.t 0]]]
theorem fact1 : (words [[], [0]]) = grammar G1 :=
  (words_eq G1 0 [[], [0]] (by decide +kernel))
def D1 : Dfa := ⟨3, 1, (packed (.one 0x8) 2 2049 1), 0x6, by decide⟩
theorem fact2 : subset (grammar G1) D1.language :=
  D1.above ⟨2, ((packed (.one 0x2) 2 2049 1) 0), (packed (.one 0x30) 3 1366 3)⟩ (by decide +kernel)
theorem fact3 : subset D1.language (grammar G1) :=
  D1.beneath (.two (.one ⟨1, [[.symbol (.n 0)]], (0, [.expand 0]), [(1, [(0, [.expand 1])])]⟩) (.one ⟨2, [[]], (0, []), [(0, [])]⟩)) (by decide +kernel)
theorem fact4 : (words [[], [0]]) = D1.language :=
  fact1.trans (equal_of_subsets fact2 fact3).eq
theorem fact5 : substitutable (words [[], [0]]) trivialRelation (empty := false) :=
  Dfa.substitutable_of fact4 Tests.trivial _ ((packed (.one 0x1b0) 3 1366 3) 0) [0] (.one ⟨[0], [[(1, 2)]], [0]⟩) (by decide +kernel)
theorem fact6 : (words [[0], [0, 1]]) [0] :=
  show [0] ∈ [[0], [0, 1]] from (by decide +kernel)
theorem fact7 : (words [[0], [0, 1]]) [0, 1] :=
  show [0, 1] ∈ [[0], [0, 1]] from (by decide +kernel)
theorem fact8 : ¬ (words [[0], [0, 1]]) [0, 1, 1] :=
  show [0, 1, 1] ∉ [[0], [0, 1]] from (by decide +kernel)
theorem fact9 : ¬ (substitutable (words [[0], [0, 1]]) trivialRelation (empty := false)) :=
  not_substitutable [0] [0, 1] [] [] [] [1] (by decide +kernel) (Tests.related Tests.trivial [0] [0, 1] (by decide +kernel)) fact6 fact7 fact7 fact8
def G2 : Grammar := [[[.t 0], [.t 0, .t 1]]]
theorem fact10 : (words [[0], [0, 1]]) = grammar G2 :=
  (words_eq G2 0 [[0], [0, 1]] (by decide +kernel))
def D2 : Dfa := ⟨4, 2, (packed (.one 0xc20) 2 2049 2), 0xc, by decide⟩
theorem fact11 : subset (grammar G2) D2.language :=
  D2.above ⟨2, ((packed (.one 0x2) 2 2049 1) 0), (packed (.one 0xc0) 4 1025 4)⟩ (by decide +kernel)
theorem fact12 : subset D2.language (grammar G2) :=
  D2.beneath (.two (.two (.one ⟨1, [[.symbol (.n 0)]], (0, []), [(1, [(0, [.expand 1]), (0, [.expand 0])]), (0, [])]⟩) (.one ⟨3, [[]], (0, []), [(0, []), (0, [])]⟩)) (.one ⟨2, [[.symbol (.t 1)], []], (1, []), [(0, []), (2, [(0, [])])]⟩)) (by decide +kernel)
theorem fact13 : (words [[0], [0, 1]]) = D2.language :=
  fact10.trans (equal_of_subsets fact11 fact12).eq
theorem fact14 : substitutable (words [[0], [0, 1]]) (window 0 1) (empty := false) :=
  Dfa.substitutable_of fact13 (Tests.window 0 1) _ ((packed (.one 0xcc20) 4 1025 4) 0) [0, 1] (.two (.one ⟨[0], [[(1, 2)]], [0, 1]⟩) (.one ⟨[1], [[(2, 3)], [(1, 3)]], [0, 1]⟩)) (by decide +kernel)
theorem fact15 : (words [[0], [1, 0]]) [0] :=
  show [0] ∈ [[0], [1, 0]] from (by decide +kernel)
theorem fact16 : (words [[0], [1, 0]]) [1, 0] :=
  show [1, 0] ∈ [[0], [1, 0]] from (by decide +kernel)
theorem fact17 : ¬ (words [[0], [1, 0]]) [1, 1, 0] :=
  show [1, 1, 0] ∉ [[0], [1, 0]] from (by decide +kernel)
theorem fact18 : ¬ (substitutable (words [[0], [1, 0]]) trivialRelation (empty := false)) :=
  not_substitutable [0] [1, 0] [] [] [1] [] (by decide +kernel) (Tests.related Tests.trivial [0] [1, 0] (by decide +kernel)) fact15 fact16 fact16 fact17
def G3 : Grammar := [[[.t 0], [.t 1, .t 0]]]
theorem fact19 : (words [[0], [1, 0]]) = grammar G3 :=
  (words_eq G3 0 [[0], [1, 0]] (by decide +kernel))
def D3 : Dfa := ⟨4, 2, (packed (.one 0x20e0) 2 2049 2), 0x4, by decide⟩
theorem fact20 : subset (grammar G3) D3.language :=
  D3.above ⟨2, ((packed (.one 0x2) 2 2049 1) 0), (packed (.one 0x20) 3 1366 4)⟩ (by decide +kernel)
theorem fact21 : subset D3.language (grammar G3) :=
  D3.beneath (.two (.two (.one ⟨1, [[.symbol (.n 0)]], (0, []), [(1, [(0, [.expand 0])]), (2, [(0, [.expand 1])])]⟩) (.one ⟨3, [[.symbol (.t 0)]], (0, []), [(1, [(0, [])]), (0, [])]⟩)) (.one ⟨2, [[]], (0, []), [(0, []), (0, [])]⟩)) (by decide +kernel)
theorem fact22 : (words [[0], [1, 0]]) = D3.language :=
  fact19.trans (equal_of_subsets fact20 fact21).eq
theorem fact23 : substitutable (words [[0], [1, 0]]) (window 1 0) (empty := false) :=
  Dfa.substitutable_of fact22 (Tests.window 1 0) _ ((packed (.one 0xa4a0) 4 1025 4) 0) [0, 1] (.two (.one ⟨[0], [[(1, 2), (3, 2)]], [0, 0]⟩) (.one ⟨[1], [[(1, 3)], [(1, 2)]], [1, 1]⟩)) (by decide +kernel)
theorem fact24 : (substitutable (words [[], [0]]) trivialRelation (empty := false)) ∧
    (¬ (substitutable (words [[0], [0, 1]]) trivialRelation (empty := false))) ∧
    (substitutable (words [[0], [0, 1]]) (window 0 1) (empty := false)) ∧
    (¬ (substitutable (words [[0], [1, 0]]) trivialRelation (empty := false))) ∧
    (substitutable (words [[0], [1, 0]]) (window 1 0) (empty := false)) :=
  And.intro fact5 <| And.intro fact9 <| And.intro fact14 <| And.intro fact18 <| fact23
-- Statement
theorem claim : (substitutable (words [[], [0]]) trivialRelation (empty := false)) ∧
    (¬ (substitutable (words [[0], [0, 1]]) trivialRelation (empty := false))) ∧
    (substitutable (words [[0], [0, 1]]) (window 0 1) (empty := false)) ∧
    (¬ (substitutable (words [[0], [1, 0]]) trivialRelation (empty := false))) ∧
    (substitutable (words [[0], [1, 0]]) (window 1 0) (empty := false)) := fact24
end Claims.hierarchy_first_step

-- Claim: luk-window-1-1, proved
-- Theory: kuriyama.toml
-- Says: The language of S → aSS | b is not 1,1-substitutable.
-- Source: Kuriyama 2014 (early version), section 7
-- Check: not substitutable(Luk, window(1, 1))
-- Let Luk: grammar("S -> a S S | b")
-- Letters: 0 = "a", 1 = "b"
namespace Claims.luk_window_1_1
-- grammar("S -> a S S | b"), with the nonterminals 0 = S
def G1 : Grammar := [[[.t 0, .n 0, .n 0], [.t 1]]]
-- Evidence
theorem fact1 : (grammar G1) = grammar G1 :=
  rfl
theorem fact2 : (grammar G1) [0, 0, 1, 1, 1] :=
  inside_of fact1 (member _ [0, 0, 0, 0, 1, 0, 1, 0, 1, 0] (by decide +kernel))
theorem fact3 : (grammar G1) [0, 0, 1, 1, 0, 1, 1] :=
  inside_of fact1 (member _ [0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0] (by decide +kernel))
theorem fact4 : (grammar G1) [0, 1, 1] :=
  inside_of fact1 (member _ [0, 0, 1, 0, 1, 0] (by decide +kernel))
theorem fact5 : ¬ (grammar G1) [0, 1, 1, 0, 1] :=
  outside_of fact1 (not_member _ ((packed (.one 0x914) 2 2049 6) 0) ⟨3, ((packed (.one 0x7) 3 1366 1) 0), (packed (.one 0x848) 4 1025 6)⟩ (by decide +kernel))
theorem fact6 : ¬ (substitutable (grammar G1) (window 1 1) (empty := false)) :=
  not_substitutable [1, 1] [1, 1, 0, 1] [0, 0] [1] [0] [] (by decide +kernel) (Tests.related (Tests.window 1 1) [1, 1] [1, 1, 0, 1] (by decide +kernel)) fact2 fact3 fact4 fact5
-- Statement
theorem claim : ¬ (substitutable (grammar G1) (window 1 1) (empty := false)) := fact6
end Claims.luk_window_1_1

-- Claim: luk-window-by-z3, proved
-- Theory: kuriyama.toml
-- Says: Z3, given the definition as one formula, also finds S → aSS | b not 1,1-substitutable.
-- Source: Kuriyama 2014 (early version), section 7
-- Check: not substitutable(Luk, window(1, 1))
-- Let Luk: grammar("S -> a S S | b")
-- Letters: 0 = "a", 1 = "b"
namespace Claims.luk_window_by_z3
-- grammar("S -> a S S | b"), with the nonterminals 0 = S
def G1 : Grammar := [[[.t 0, .n 0, .n 0], [.t 1]]]
-- Evidence
theorem fact1 : (grammar G1) = grammar G1 :=
  rfl
theorem fact2 : (grammar G1) [0, 0, 1, 0, 1, 1, 1] :=
  inside_of fact1 (member _ [0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0] (by decide +kernel))
theorem fact3 : (grammar G1) [0, 0, 1, 1, 0, 1, 1] :=
  inside_of fact1 (member _ [0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0] (by decide +kernel))
theorem fact4 : ¬ (grammar G1) [0, 0, 1, 1, 1, 0, 1] :=
  outside_of fact1 (not_member _ ((packed (.one 0x9150) 2 2049 8) 0) ⟨3, ((packed (.one 0x1f) 5 820 1) 0), (packed (.one 0x20408420) 6 683 8)⟩ (by decide +kernel))
theorem fact5 : ¬ (substitutable (grammar G1) (window 1 1) (empty := false)) :=
  not_substitutable [1, 0, 1, 1] [1, 1, 0, 1] [0, 0] [1] [0, 0, 1] [] (by decide +kernel) (Tests.related (Tests.window 1 1) [1, 0, 1, 1] [1, 1, 0, 1] (by decide +kernel)) fact2 fact3 fact3 fact4
-- Statement
theorem claim : ¬ (substitutable (grammar G1) (window 1 1) (empty := false)) := fact5
end Claims.luk_window_by_z3

-- Claim: luk-no-window, proved
-- Theory: kuriyama.toml
-- Says: No window makes the language of S → aSS | b substitutable.
-- Source: Kuriyama 2014 (early version), section 7, after Yoshinaka
-- Check: not some_window(Luk)
-- Let Luk: grammar("S -> a S S | b")
-- Letters: 0 = "a", 1 = "b"
namespace Claims.luk_no_window
-- grammar("S -> a S S | b"), with the nonterminals 0 = S
def G1 : Grammar := [[[.t 0, .n 0, .n 0], [.t 1]]]
-- Evidence
theorem fact1 : (grammar G1) = grammar G1 :=
  rfl
def F1 : Family := ⟨[.power 0 [] 0, .letter 0, .power 1 [] 1, .letter 1], [(.add (.var 0) (.number (1))), (.add (.var 0) (.number (2)))], 1, (.eq (.number (0)) (.number (0))), [[(0, [1], 1), (0, [], 2)], [(0, [1], 1), (0, [], 2)], [(1, [0, 1], 3), (1, [], 4)], [(1, [0, 1], 3), (1, [], 4)], []]⟩
theorem fact2 : ∀ n : Nat, (grammar G1) (powers [([0], n + 1), ([0], 1), ([1], n + 2), ([1], 1)]) :=
  fun n => F1.all_inside fact1 [.rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .rule 1 (.letter 3 <| .nil) <| .nil) .nil) (.rule 0 (.letter 2 <| .rule 1 (.letter 3 <| .nil) <| .rule 1 (.letter 3 <| .nil) <| .nil) .nil) <| .rule 1 (.letter 4 <| .nil) <| .nil) .nil] [.leaf ()] (by decide +kernel) [n] rfl rfl
def F2 : Family := ⟨[.power 0 [] 0, .letter 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3, .letter 1], [(.add (.var 0) (.number (1))), (.add (.var 0) (.number (2))), (.add (.var 0) (.number (1))), (.add (.var 0) (.number (1)))], 1, (.eq (.number (0)) (.number (0))), [[(0, [1], 1), (0, [], 2)], [(0, [1], 1), (0, [], 2)], [(1, [0, 1], 3), (0, [0, 0, 1], 4), (1, [0, 0, 0, 1], 5), (1, [], 6)], [(1, [0, 1], 3), (0, [0, 0, 1], 4), (1, [0, 0, 0, 1], 5), (1, [], 6)], [(0, [0, 0, 1], 4), (1, [0, 0, 0, 1], 5), (1, [], 6)], [(1, [0, 0, 0, 1], 5), (1, [], 6)], []]⟩
theorem fact3 : ∀ n : Nat, (grammar G1) (powers [([0], n + 1), ([0], 1), ([1], n + 2), ([0], n + 1), ([1], n + 1), ([1], 1)]) :=
  fun n => F2.all_inside fact1 [.rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .rule 1 (.letter 3 <| .nil) <| .nil) .nil) (.rule 0 (.letter 2 <| .rule 1 (.letter 3 <| .nil) <| .rule 1 (.letter 3 <| .nil) <| .nil) .nil) <| .rule 0 (.letter 4 <| .pumped (.rule 0 (.letter 4 <| .hole <| .rule 1 (.letter 5 <| .nil) <| .nil) .nil) (.rule 1 (.letter 5 <| .nil) .nil) <| .rule 1 (.letter 6 <| .nil) <| .nil) <| .nil) .nil] [.leaf ()] (by decide +kernel) [n] rfl rfl
def F3 : Family := ⟨[.power 0 [] 0, .letter 0, .power 1 [] 1], [(.var 0), (.add (.var 0) (.number (2)))], 1, (.eq (.number (0)) (.number (0))), [[(0, [1], 1), (0, [], 2)], [(0, [1], 1), (0, [], 2)], [(1, [0, 1], 3)], [(1, [0, 1], 3)]]⟩
theorem fact4 : ∀ n : Nat, (grammar G1) (powers [([0], n), ([0], 1), ([1], n + 2)]) :=
  fun n => F3.all_inside fact1 [.rule 0 (.letter 2 <| .rule 1 (.letter 3 <| .nil) <| .rule 1 (.letter 3 <| .nil) <| .nil) .nil, .rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .rule 1 (.letter 3 <| .nil) <| .nil) .nil) (.rule 0 (.letter 2 <| .rule 1 (.letter 3 <| .nil) <| .rule 1 (.letter 3 <| .nil) <| .nil) .nil) <| .rule 1 (.letter 3 <| .nil) <| .nil) .nil] [.peel 0, .leaf (), .leaf ()] (by decide +kernel) [n] rfl rfl
def F4 : Family := ⟨[.power 0 [] 0, .letter 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3], [(.var 0), (.add (.var 0) (.number (2))), (.add (.var 0) (.number (1))), (.add (.var 0) (.number (1)))], 1, (.eq (.number (0)) (.number (0))), [[(0, [1], 1), (0, [], 2)], [(0, [1], 1), (0, [], 2)], [(1, [0, 1], 3), (0, [0, 0, 1], 4), (1, [0, 0, 0, 1], 5)], [(1, [0, 1], 3), (0, [0, 0, 1], 4), (1, [0, 0, 0, 1], 5)], [(0, [0, 0, 1], 4), (1, [0, 0, 0, 1], 5)], [(1, [0, 0, 0, 1], 5)]]⟩
theorem fact5 : ∀ n : Nat, ¬ (grammar G1) (powers [([0], n), ([0], 1), ([1], n + 2), ([0], n + 1), ([1], n + 1)]) :=
  fun n => F4.none_inside fact1 [((0, 0), [(3, some ⟨[0, 2, 0, 0], []⟩), (3, some ⟨[1, 3, 0, 0], [[1, 1, 0, 0]]⟩), (5, some ⟨[0, 1, 0, 1], []⟩), (5, some ⟨[0, 0, 0, 2], []⟩), (5, some ⟨[0, 1, 1, 2], [[0, 0, 1, 1]]⟩), (5, some ⟨[1, 2, 0, 1], [[1, 1, 0, 0]]⟩), (5, some ⟨[0, 0, 1, 3], [[0, 0, 1, 1]]⟩), (5, some ⟨[1, 1, 0, 2], [[1, 0, 0, 1]]⟩), (5, some ⟨[1, 0, 0, 3], [[1, 0, 0, 1]]⟩), (5, some ⟨[1, 2, 1, 2], [[0, 0, 1, 1], [1, 1, 0, 0]]⟩), (5, some ⟨[1, 1, 1, 3], [[1, 0, 0, 1], [0, 0, 1, 1]]⟩), (5, some ⟨[2, 2, 0, 2], [[1, 0, 0, 1], [1, 1, 0, 0]]⟩), (5, some ⟨[1, 0, 1, 4], [[1, 0, 0, 1], [0, 0, 1, 1]]⟩), (5, some ⟨[2, 2, 1, 3], [[1, 0, 0, 1], [0, 0, 1, 1], [1, 1, 0, 0]]⟩)]), ((0, 1), [(3, some ⟨[0, 2, 0, 0], [[1, 1, 0, 0]]⟩), (5, some ⟨[0, 1, 0, 1], [[1, 0, 0, 1]]⟩), (5, some ⟨[0, 0, 0, 2], [[1, 0, 0, 1]]⟩), (5, some ⟨[0, 1, 1, 2], [[1, 0, 0, 1], [0, 0, 1, 1]]⟩), (5, some ⟨[1, 2, 0, 1], [[1, 0, 0, 1], [1, 1, 0, 0]]⟩), (5, some ⟨[0, 0, 1, 3], [[1, 0, 0, 1], [0, 0, 1, 1]]⟩), (5, some ⟨[1, 2, 1, 2], [[1, 0, 0, 1], [0, 0, 1, 1], [1, 1, 0, 0]]⟩)]), ((0, 2), [(3, some ⟨[0, 1, 0, 0], []⟩), (5, some ⟨[0, 0, 0, 1], []⟩), (5, some ⟨[0, 0, 1, 2], [[0, 0, 1, 1]]⟩)]), ((0, 4), [(5, some ⟨[0, 0, 0, 1], [[0, 0, 1, 1]]⟩)]), ((0, 3), [(3, some ⟨[0, 1, 0, 0], []⟩), (5, some ⟨[0, 0, 0, 1], []⟩), (5, some ⟨[0, 0, 1, 2], [[0, 0, 1, 1]]⟩)]), ((0, 5), [(5, some ⟨[0, 0, 0, 1], []⟩)])] [.leaf ([([0, 0, -1, 0], 0)], [.leaf ()]), .leaf ([([0, 0, -1, 0], 0)], [.leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.leaf ()]), .leaf ([([1, -1, 0, 0], 0)], [.leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.leaf ()]), .leaf ([([1, -1, 0, 0], 0)], [.leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.leaf ()]), .leaf ([([1, -1, 0, 0], 0)], [.leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.leaf ()]), .leaf ([([1, -1, 0, 0], 0)], [.leaf ()])] (by decide +kernel) [n] rfl rfl
theorem fact6 : Fails (grammar G1) none none :=
  Fails.growing none none (fun n => [([0], 1), ([1], n + 2)]) (fun n => [([0], 1), ([1], n + 2), ([0], n + 1), ([1], n + 1)]) (fun n => [([0], n + 1)]) (fun n => [([1], 1)]) (fun n => [([0], n)]) (fun n => []) (begins_first [([0], 1)] [1] (fun n => n + 2) (fun n => []) (by omega)) (begins_first [([0], 1)] [1] (fun n => n + 2) (fun n => [([0], n + 1), ([1], n + 1)]) (by omega)) (begins_last [] [1] (fun n => n + 2) (fun n => [([0], 1)]) (by omega)) (begins_last [] [1] (fun n => n + 1) (fun n => [([0], 1), ([1], n + 2), ([0], n + 1)]) (by omega)) (by decide +kernel) (by decide +kernel) fact2 fact3 fact4 fact5
theorem fact7 : ¬ (∃ k l, substitutable (grammar G1) (window k l) (empty := false)) :=
  fact6.all
-- Statement
theorem claim : ¬ (∃ k l, substitutable (grammar G1) (window k l) (empty := false)) := fact7
end Claims.luk_no_window

-- Claim: luk-three-words-in, proved
-- Theory: kuriyama.toml
-- Says: For all n, k ≥ 1, S → aSS | b generates aⁿ⁺ᵏ bⁿaⁿ bⁿ⁺ᵏ⁺¹, aⁿ⁺ᵏ bⁿ⁺ᵏ aⁿ⁺ᵏ bⁿ⁺ᵏ⁺¹ and aⁿ bⁿaⁿ bⁿ⁺¹.
-- Source: Kuriyama 2014 (early version), section 7, proof of the Claim
-- Check: contains_all(Luk, "a^(n+k) b^n a^n b^(n+k+1)", where="n >= 1 and k >= 1") and contains_all(Luk, "a^(n+k) b^(n+k) a^(n+k) b^(n+k+1)", where="n >= 1 and k >= 1") and contains_all(Luk, "a^n b^n a^n b^(n+1)", where="n >= 1")
-- Let Luk: grammar("S -> a S S | b")
-- Letters: 0 = "a", 1 = "b"
namespace Claims.luk_three_words_in
-- grammar("S -> a S S | b"), with the nonterminals 0 = S
def G1 : Grammar := [[[.t 0, .n 0, .n 0], [.t 1]]]
-- Evidence
theorem fact1 : (grammar G1) = grammar G1 :=
  rfl
def F1 : Family := ⟨[.power 0 [] 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3], [(.add (.var 1) (.var 0)), (.var 1), (.var 1), (.add (.add (.var 1) (.var 0)) (.number (1)))], 2, (.and (.le (.number (1)) (.var 1)) (.le (.number (1)) (.var 0))), [[(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 0, 0, 1], 4)]]⟩
theorem fact2 : ∀ k n : Nat, ((n : Int) ≥ 1) ∧ ((k : Int) ≥ 1) → (grammar G1) (powers [([0], n + k), ([1], n), ([0], n), ([1], n + k + 1)]) :=
  fun k n => F1.all_inside fact1 [.rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .rule 1 (.letter 4 <| .nil) <| .nil) .nil) (.rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .rule 1 (.letter 2 <| .nil) <| .nil) .nil) (.rule 1 (.letter 2 <| .nil) .nil) <| .rule 0 (.letter 3 <| .pumped (.rule 0 (.letter 3 <| .hole <| .rule 1 (.letter 4 <| .nil) <| .nil) .nil) (.rule 1 (.letter 4 <| .nil) .nil) <| .rule 1 (.letter 4 <| .nil) <| .nil) <| .nil) .nil) <| .rule 1 (.letter 4 <| .nil) <| .nil) .nil] [.peel 1, .leaf (), .peel 0, .leaf (), .leaf ()] (by decide +kernel) [k, n] rfl
def F2 : Family := ⟨[.power 0 [] 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3], [(.add (.var 1) (.var 0)), (.add (.var 1) (.var 0)), (.add (.var 1) (.var 0)), (.add (.add (.var 1) (.var 0)) (.number (1)))], 2, (.and (.le (.number (1)) (.var 1)) (.le (.number (1)) (.var 0))), [[(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 0, 0, 1], 4)]]⟩
theorem fact3 : ∀ k n : Nat, ((n : Int) ≥ 1) ∧ ((k : Int) ≥ 1) → (grammar G1) (powers [([0], n + k), ([1], n + k), ([0], n + k), ([1], n + k + 1)]) :=
  fun k n => F2.all_inside fact1 [.rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .rule 1 (.letter 2 <| .nil) <| .nil) .nil) (.rule 1 (.letter 2 <| .nil) .nil) <| .rule 0 (.letter 3 <| .pumped (.rule 0 (.letter 3 <| .hole <| .rule 1 (.letter 4 <| .nil) <| .nil) .nil) (.rule 1 (.letter 4 <| .nil) .nil) <| .rule 1 (.letter 4 <| .nil) <| .nil) <| .nil) .nil] [.peel 1, .leaf (), .leaf ()] (by decide +kernel) [k, n] rfl
def F3 : Family := ⟨[.power 0 [] 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3], [(.var 0), (.var 0), (.var 0), (.add (.var 0) (.number (1)))], 1, (.le (.number (1)) (.var 0)), [[(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 0, 0, 1], 4)]]⟩
theorem fact4 : ∀ n : Nat, (n : Int) ≥ 1 → (grammar G1) (powers [([0], n), ([1], n), ([0], n), ([1], n + 1)]) :=
  fun n => F3.all_inside fact1 [.rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .rule 1 (.letter 2 <| .nil) <| .nil) .nil) (.rule 1 (.letter 2 <| .nil) .nil) <| .rule 0 (.letter 3 <| .pumped (.rule 0 (.letter 3 <| .hole <| .rule 1 (.letter 4 <| .nil) <| .nil) .nil) (.rule 1 (.letter 4 <| .nil) .nil) <| .rule 1 (.letter 4 <| .nil) <| .nil) <| .nil) .nil] [.peel 0, .leaf (), .leaf ()] (by decide +kernel) [n] rfl
theorem fact5 : (∀ k n : Nat, ((n : Int) ≥ 1) ∧ ((k : Int) ≥ 1) → (grammar G1) (powers [([0], n + k), ([1], n), ([0], n), ([1], n + k + 1)])) ∧
    (∀ k n : Nat, ((n : Int) ≥ 1) ∧ ((k : Int) ≥ 1) → (grammar G1) (powers [([0], n + k), ([1], n + k), ([0], n + k), ([1], n + k + 1)])) ∧
    (∀ n : Nat, (n : Int) ≥ 1 → (grammar G1) (powers [([0], n), ([1], n), ([0], n), ([1], n + 1)])) :=
  And.intro fact2 <| And.intro fact3 <| fact4
-- Statement
theorem claim : (∀ k n : Nat, ((n : Int) ≥ 1) ∧ ((k : Int) ≥ 1) → (grammar G1) (powers [([0], n + k), ([1], n), ([0], n), ([1], n + k + 1)])) ∧
    (∀ k n : Nat, ((n : Int) ≥ 1) ∧ ((k : Int) ≥ 1) → (grammar G1) (powers [([0], n + k), ([1], n + k), ([0], n + k), ([1], n + k + 1)])) ∧
    (∀ n : Nat, (n : Int) ≥ 1 → (grammar G1) (powers [([0], n), ([1], n), ([0], n), ([1], n + 1)])) := fact5
end Claims.luk_three_words_in

-- Claim: luk-fourth-word-out, proved
-- Theory: kuriyama.toml
-- Says: For no n, k ≥ 1 does S → aSS | b generate aⁿ bⁿ⁺ᵏ aⁿ⁺ᵏ bⁿ⁺¹.
-- Source: Kuriyama 2014 (early version), section 7, proof of the Claim
-- Check: contains_none(Luk, "a^n b^(n+k) a^(n+k) b^(n+1)", where="n >= 1 and k >= 1")
-- Let Luk: grammar("S -> a S S | b")
-- Letters: 0 = "a", 1 = "b"
namespace Claims.luk_fourth_word_out
-- grammar("S -> a S S | b"), with the nonterminals 0 = S
def G1 : Grammar := [[[.t 0, .n 0, .n 0], [.t 1]]]
-- Evidence
theorem fact1 : (grammar G1) = grammar G1 :=
  rfl
def F1 : Family := ⟨[.power 0 [] 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3], [(.var 1), (.add (.var 1) (.var 0)), (.add (.var 1) (.var 0)), (.add (.var 1) (.number (1)))], 2, (.and (.le (.number (1)) (.var 1)) (.le (.number (1)) (.var 0))), [[(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 0, 0, 1], 4)]]⟩
theorem fact2 : ∀ k n : Nat, ((n : Int) ≥ 1) ∧ ((k : Int) ≥ 1) → ¬ (grammar G1) (powers [([0], n), ([1], n + k), ([0], n + k), ([1], n + 1)]) :=
  fun k n => F1.none_inside fact1 [((0, 0), [(2, some ⟨[0, 1, 0, 0], []⟩), (2, some ⟨[1, 2, 0, 0], [[1, 1, 0, 0]]⟩), (4, some ⟨[0, 0, 0, 1], []⟩), (4, some ⟨[1, 1, 0, 1], [[1, 1, 0, 0]]⟩), (4, some ⟨[1, 0, 0, 2], [[1, 0, 0, 1]]⟩), (4, some ⟨[0, 0, 1, 2], [[0, 0, 1, 1]]⟩), (4, some ⟨[1, 1, 1, 2], [[0, 0, 1, 1], [1, 1, 0, 0]]⟩), (4, some ⟨[2, 1, 0, 2], [[1, 0, 0, 1], [1, 1, 0, 0]]⟩), (4, some ⟨[1, 0, 1, 3], [[1, 0, 0, 1], [0, 0, 1, 1]]⟩), (4, some ⟨[2, 1, 1, 3], [[1, 0, 0, 1], [0, 0, 1, 1], [1, 1, 0, 0]]⟩)]), ((0, 1), [(2, some ⟨[0, 1, 0, 0], [[1, 1, 0, 0]]⟩), (4, some ⟨[0, 0, 0, 1], [[1, 0, 0, 1]]⟩), (4, some ⟨[1, 1, 0, 1], [[1, 0, 0, 1], [1, 1, 0, 0]]⟩), (4, some ⟨[0, 0, 1, 2], [[1, 0, 0, 1], [0, 0, 1, 1]]⟩), (4, some ⟨[1, 1, 1, 2], [[1, 0, 0, 1], [0, 0, 1, 1], [1, 1, 0, 0]]⟩)]), ((0, 3), [(4, some ⟨[0, 0, 0, 1], [[0, 0, 1, 1]]⟩)]), ((0, 2), [(2, some ⟨[0, 1, 0, 0], []⟩), (4, some ⟨[0, 0, 0, 1], []⟩), (4, some ⟨[0, 0, 1, 2], [[0, 0, 1, 1]]⟩)]), ((0, 4), [(4, some ⟨[0, 0, 0, 1], []⟩)])] [.leaf ([([0, 0, 0, -1], 0)], [.leaf ()]), .leaf ([([0, 0, 0, -1], 0)], [.leaf ()]), .leaf ([([-1, 0, 0, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([1, -1, 0, 0], 0)], [.peel 0, .leaf (), .leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([1, -1, 0, 0], 0)], [.peel 0, .leaf (), .leaf ()]), .leaf ([([1, -1, 0, 0], 0)], [.leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([1, -1, 0, 0], 0)], [.leaf ()])] (by decide +kernel) [k, n] rfl
-- Statement
theorem claim : ∀ k n : Nat, ((n : Int) ≥ 1) ∧ ((k : Int) ≥ 1) → ¬ (grammar G1) (powers [([0], n), ([1], n + k), ([0], n + k), ([1], n + 1)]) := fact2
end Claims.luk_fourth_word_out

-- Claim: luk-proof-as-printed, refuted
-- Theory: kuriyama.toml
-- Says: A recognisable relation that relates ab to aabb also relates ba to bbaa.
-- Source: Kuriyama 2014 (early version), section 7, proof as printed
-- Check: all(implies(related(r, "ab", "aabb"), related(r, "ba", "bbaa")) for r in [syntactic(regex("ba"))])
-- Letters: 0 = "a", 1 = "b"
namespace Claims.luk_proof_as_printed
-- the regex ba
def L1 : Language := words [[1, 0]]
-- Evidence
def G1 : Grammar := [[[.t 1, .t 0]]]
theorem fact1 : L1 = grammar G1 :=
  (words_eq G1 0 [[1, 0]] (by decide +kernel))
def D1 : Dfa := ⟨4, 2, (packed (.one 0x380) 2 2049 2), 0x8, by decide⟩
theorem fact2 : subset (grammar G1) D1.language :=
  D1.above ⟨2, ((packed (.one 0x2) 2 2049 1) 0), (packed (.one 0x80) 4 1025 4)⟩ (by decide +kernel)
theorem fact3 : subset D1.language (grammar G1) :=
  D1.beneath (.two (.two (.one ⟨1, [[.symbol (.n 0)]], (0, []), [(0, []), (1, [(0, [.expand 0])])]⟩) (.one ⟨3, [[]], (0, []), [(0, []), (0, [])]⟩)) (.one ⟨2, [[.symbol (.t 0)]], (0, []), [(2, [(0, [])]), (0, [])]⟩)) (by decide +kernel)
theorem fact4 : L1 = D1.language :=
  fact1.trans (equal_of_subsets fact2 fact3).eq
theorem fact5 : ¬ ((syntactic L1) [1, 0] [1, 1, 0, 0]) :=
  (Tests.unrelated (Tests.syntactic fact4 [[], [0], [1], [1, 0]] [[], [0], [1, 0]]) [1, 0] [1, 1, 0, 0] (by decide +kernel))
theorem fact6 : (syntactic L1) [0, 1] [0, 0, 1, 1] :=
  (Tests.related (Tests.syntactic fact4 [[], [0], [1], [1, 0]] [[], [0], [1, 0]]) [0, 1] [0, 0, 1, 1] (by decide +kernel))
theorem fact7 : ¬ (((syntactic L1) [0, 1] [0, 0, 1, 1]) → ((syntactic L1) [1, 0] [1, 1, 0, 0])) :=
  fun follows => fact5 (follows fact6)
-- Statement
theorem claim : ¬ (((syntactic L1) [0, 1] [0, 0, 1, 1]) → ((syntactic L1) [1, 0] [1, 1, 0, 0])) := fact7
end Claims.luk_proof_as_printed

-- Claim: luk-proof-repaired, proved
-- Theory: kuriyama.toml
-- Says: No recognisable relation makes the language of S → aSS | b substitutable, by the pigeonhole principle on the factors bⁱaⁱ and the proof's four words.
-- Source: Kuriyama 2014 (early version), section 7, Claim
-- Check: no_typing(Luk, factor="b^i a^i", shared=("a^j", "b^(j+1)"), separating=("a^i", "b^(i+1)"))
-- Let Luk: grammar("S -> a S S | b")
-- Letters: 0 = "a", 1 = "b"
namespace Claims.luk_proof_repaired
-- grammar("S -> a S S | b"), with the nonterminals 0 = S
def G1 : Grammar := [[[.t 0, .n 0, .n 0], [.t 1]]]
-- Evidence
theorem fact1 : (grammar G1) = grammar G1 :=
  rfl
def F1 : Family := ⟨[.power 0 [] 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3], [(.var 1), (.var 0), (.var 0), (.add (.var 1) (.number (1)))], 2, (.and (.le (.number (1)) (.var 0)) (.lt (.var 0) (.var 1))), [[(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 0, 0, 1], 4)]]⟩
theorem fact2 : ∀ i j : Nat, (1 : Int) ≤ i ∧ (i : Int) < j → (grammar G1) (powers [([0], j), ([1], i), ([0], i), ([1], j + 1)]) :=
  fun i j => F1.all_inside fact1 [.rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .rule 1 (.letter 4 <| .nil) <| .nil) .nil) (.rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .rule 1 (.letter 2 <| .nil) <| .nil) .nil) (.rule 1 (.letter 2 <| .nil) .nil) <| .rule 0 (.letter 3 <| .pumped (.rule 0 (.letter 3 <| .hole <| .rule 1 (.letter 4 <| .nil) <| .nil) .nil) (.rule 1 (.letter 4 <| .nil) .nil) <| .rule 1 (.letter 4 <| .nil) <| .nil) <| .nil) .nil) <| .rule 1 (.letter 4 <| .nil) <| .nil) .nil] [.peel 1, .leaf (), .peel 0, .leaf (), .compare 1 0, .peel 1, .leaf (), .leaf (), .leaf ()] (by decide +kernel) [i, j] rfl
def F2 : Family := ⟨[.power 0 [] 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3], [(.var 1), (.var 1), (.var 1), (.add (.var 1) (.number (1)))], 2, (.and (.le (.number (1)) (.var 0)) (.lt (.var 0) (.var 1))), [[(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 0, 0, 1], 4)]]⟩
theorem fact3 : ∀ i j : Nat, (1 : Int) ≤ i ∧ (i : Int) < j → (grammar G1) (powers [([0], j), ([1], j), ([0], j), ([1], j + 1)]) :=
  fun i j => F2.all_inside fact1 [.rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .rule 1 (.letter 2 <| .nil) <| .nil) .nil) (.rule 1 (.letter 2 <| .nil) .nil) <| .rule 0 (.letter 3 <| .pumped (.rule 0 (.letter 3 <| .hole <| .rule 1 (.letter 4 <| .nil) <| .nil) .nil) (.rule 1 (.letter 4 <| .nil) .nil) <| .rule 1 (.letter 4 <| .nil) <| .nil) <| .nil) .nil] [.peel 1, .leaf (), .leaf ()] (by decide +kernel) [i, j] rfl
def F3 : Family := ⟨[.power 0 [] 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3], [(.var 0), (.var 0), (.var 0), (.add (.var 0) (.number (1)))], 2, (.and (.le (.number (1)) (.var 0)) (.lt (.var 0) (.var 1))), [[(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 0, 0, 1], 4)]]⟩
theorem fact4 : ∀ i j : Nat, (1 : Int) ≤ i ∧ (i : Int) < j → (grammar G1) (powers [([0], i), ([1], i), ([0], i), ([1], i + 1)]) :=
  fun i j => F3.all_inside fact1 [.rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .rule 1 (.letter 2 <| .nil) <| .nil) .nil) (.rule 1 (.letter 2 <| .nil) .nil) <| .rule 0 (.letter 3 <| .pumped (.rule 0 (.letter 3 <| .hole <| .rule 1 (.letter 4 <| .nil) <| .nil) .nil) (.rule 1 (.letter 4 <| .nil) .nil) <| .rule 1 (.letter 4 <| .nil) <| .nil) <| .nil) .nil] [.peel 0, .leaf (), .leaf ()] (by decide +kernel) [i, j] rfl
def F4 : Family := ⟨[.power 0 [] 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3], [(.var 0), (.var 1), (.var 1), (.add (.var 0) (.number (1)))], 2, (.and (.le (.number (1)) (.var 0)) (.lt (.var 0) (.var 1))), [[(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 0, 0, 1], 4)]]⟩
theorem fact5 : ∀ i j : Nat, (1 : Int) ≤ i ∧ (i : Int) < j → ¬ (grammar G1) (powers [([0], i), ([1], j), ([0], j), ([1], i + 1)]) :=
  fun i j => F4.none_inside fact1 [((0, 0), [(2, some ⟨[0, 1, 0, 0], []⟩), (2, some ⟨[1, 2, 0, 0], [[1, 1, 0, 0]]⟩), (4, some ⟨[0, 0, 0, 1], []⟩), (4, some ⟨[1, 1, 0, 1], [[1, 1, 0, 0]]⟩), (4, some ⟨[1, 0, 0, 2], [[1, 0, 0, 1]]⟩), (4, some ⟨[0, 0, 1, 2], [[0, 0, 1, 1]]⟩), (4, some ⟨[1, 1, 1, 2], [[0, 0, 1, 1], [1, 1, 0, 0]]⟩), (4, some ⟨[2, 1, 0, 2], [[1, 0, 0, 1], [1, 1, 0, 0]]⟩), (4, some ⟨[1, 0, 1, 3], [[1, 0, 0, 1], [0, 0, 1, 1]]⟩), (4, some ⟨[2, 1, 1, 3], [[1, 0, 0, 1], [0, 0, 1, 1], [1, 1, 0, 0]]⟩)]), ((0, 1), [(2, some ⟨[0, 1, 0, 0], [[1, 1, 0, 0]]⟩), (4, some ⟨[0, 0, 0, 1], [[1, 0, 0, 1]]⟩), (4, some ⟨[1, 1, 0, 1], [[1, 0, 0, 1], [1, 1, 0, 0]]⟩), (4, some ⟨[0, 0, 1, 2], [[1, 0, 0, 1], [0, 0, 1, 1]]⟩), (4, some ⟨[1, 1, 1, 2], [[1, 0, 0, 1], [0, 0, 1, 1], [1, 1, 0, 0]]⟩)]), ((0, 3), [(4, some ⟨[0, 0, 0, 1], [[0, 0, 1, 1]]⟩)]), ((0, 2), [(2, some ⟨[0, 1, 0, 0], []⟩), (4, some ⟨[0, 0, 0, 1], []⟩), (4, some ⟨[0, 0, 1, 2], [[0, 0, 1, 1]]⟩)]), ((0, 4), [(4, some ⟨[0, 0, 0, 1], []⟩)])] [.leaf ([([0, 0, 0, -1], 0)], [.leaf ()]), .leaf ([([0, 0, 0, -1], 0)], [.leaf ()]), .leaf ([([-1, 0, 0, 0], 0)], [.peel 0, .leaf (), .leaf ()]), .leaf ([([0, 0, -1, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([1, -1, 0, 0], 0)], [.peel 0, .leaf (), .peel 1, .leaf (), .compare 0 1, .leaf (), .leaf ()]), .leaf ([([0, 0, -1, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([1, -1, 0, 0], 0)], [.peel 0, .leaf (), .compare 0 1, .leaf (), .leaf ()])] (by decide +kernel) [i, j] rfl
theorem fact6 : Separates (grammar G1) (fun i => [([1], i), ([0], i)]) (fun i j => [([0], j)]) (fun i j => [([1], j + 1)]) (fun i j => [([0], i)]) (fun i j => [([1], i + 1)]) :=
  fun i j less => ⟨fact2 i j less, fact3 i j less, fun same => fact5 i j less (same.1 (fact4 i j less))⟩
theorem fact7 : noTyping (grammar G1) :=
  fact6.noTyping
-- Statement
theorem claim : noTyping (grammar G1) := fact7
end Claims.luk_proof_repaired

-- Claim: luk-no-relation, proved
-- Theory: kuriyama.toml
-- Says: No recognisable relation makes the language of S → aSS | b substitutable.
-- Source: Kuriyama 2014 (early version), section 7, Claim
-- Check: no_typing(Luk)
-- Let Luk: grammar("S -> a S S | b")
-- Letters: 0 = "a", 1 = "b"
namespace Claims.luk_no_relation
-- grammar("S -> a S S | b"), with the nonterminals 0 = S
def G1 : Grammar := [[[.t 0, .n 0, .n 0], [.t 1]]]
-- Evidence
theorem fact1 : (grammar G1) = grammar G1 :=
  rfl
def F1 : Family := ⟨[.power 0 [] 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3], [(.var 1), (.var 0), (.var 0), (.add (.var 1) (.number (1)))], 2, (.and (.le (.number (1)) (.var 0)) (.lt (.var 0) (.var 1))), [[(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 0, 0, 1], 4)]]⟩
theorem fact2 : ∀ i j : Nat, (1 : Int) ≤ i ∧ (i : Int) < j → (grammar G1) (powers [([0], j), ([1], i), ([0], i), ([1], j + 1)]) :=
  fun i j => F1.all_inside fact1 [.rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .rule 1 (.letter 4 <| .nil) <| .nil) .nil) (.rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .rule 1 (.letter 2 <| .nil) <| .nil) .nil) (.rule 1 (.letter 2 <| .nil) .nil) <| .rule 0 (.letter 3 <| .pumped (.rule 0 (.letter 3 <| .hole <| .rule 1 (.letter 4 <| .nil) <| .nil) .nil) (.rule 1 (.letter 4 <| .nil) .nil) <| .rule 1 (.letter 4 <| .nil) <| .nil) <| .nil) .nil) <| .rule 1 (.letter 4 <| .nil) <| .nil) .nil] [.peel 1, .leaf (), .peel 0, .leaf (), .compare 1 0, .peel 1, .leaf (), .leaf (), .leaf ()] (by decide +kernel) [i, j] rfl
def F2 : Family := ⟨[.power 0 [] 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3], [(.var 1), (.var 1), (.var 1), (.add (.var 1) (.number (1)))], 2, (.and (.le (.number (1)) (.var 0)) (.lt (.var 0) (.var 1))), [[(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 0, 0, 1], 4)]]⟩
theorem fact3 : ∀ i j : Nat, (1 : Int) ≤ i ∧ (i : Int) < j → (grammar G1) (powers [([0], j), ([1], j), ([0], j), ([1], j + 1)]) :=
  fun i j => F2.all_inside fact1 [.rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .rule 1 (.letter 2 <| .nil) <| .nil) .nil) (.rule 1 (.letter 2 <| .nil) .nil) <| .rule 0 (.letter 3 <| .pumped (.rule 0 (.letter 3 <| .hole <| .rule 1 (.letter 4 <| .nil) <| .nil) .nil) (.rule 1 (.letter 4 <| .nil) .nil) <| .rule 1 (.letter 4 <| .nil) <| .nil) <| .nil) .nil] [.peel 1, .leaf (), .leaf ()] (by decide +kernel) [i, j] rfl
def F3 : Family := ⟨[.power 0 [] 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3], [(.var 0), (.var 0), (.var 0), (.add (.var 0) (.number (1)))], 2, (.and (.le (.number (1)) (.var 0)) (.lt (.var 0) (.var 1))), [[(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 0, 0, 1], 4)]]⟩
theorem fact4 : ∀ i j : Nat, (1 : Int) ≤ i ∧ (i : Int) < j → (grammar G1) (powers [([0], i), ([1], i), ([0], i), ([1], i + 1)]) :=
  fun i j => F3.all_inside fact1 [.rule 0 (.letter 1 <| .pumped (.rule 0 (.letter 1 <| .hole <| .rule 1 (.letter 2 <| .nil) <| .nil) .nil) (.rule 1 (.letter 2 <| .nil) .nil) <| .rule 0 (.letter 3 <| .pumped (.rule 0 (.letter 3 <| .hole <| .rule 1 (.letter 4 <| .nil) <| .nil) .nil) (.rule 1 (.letter 4 <| .nil) .nil) <| .rule 1 (.letter 4 <| .nil) <| .nil) <| .nil) .nil] [.peel 0, .leaf (), .leaf ()] (by decide +kernel) [i, j] rfl
def F4 : Family := ⟨[.power 0 [] 0, .power 1 [] 1, .power 0 [] 2, .power 1 [] 3], [(.var 0), (.var 1), (.var 1), (.add (.var 0) (.number (1)))], 2, (.and (.le (.number (1)) (.var 0)) (.lt (.var 0) (.var 1))), [[(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [1], 1), (1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 1], 2), (0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(0, [0, 0, 1], 3), (1, [0, 0, 0, 1], 4)], [(1, [0, 0, 0, 1], 4)]]⟩
theorem fact5 : ∀ i j : Nat, (1 : Int) ≤ i ∧ (i : Int) < j → ¬ (grammar G1) (powers [([0], i), ([1], j), ([0], j), ([1], i + 1)]) :=
  fun i j => F4.none_inside fact1 [((0, 0), [(2, some ⟨[0, 1, 0, 0], []⟩), (2, some ⟨[1, 2, 0, 0], [[1, 1, 0, 0]]⟩), (4, some ⟨[0, 0, 0, 1], []⟩), (4, some ⟨[1, 1, 0, 1], [[1, 1, 0, 0]]⟩), (4, some ⟨[1, 0, 0, 2], [[1, 0, 0, 1]]⟩), (4, some ⟨[0, 0, 1, 2], [[0, 0, 1, 1]]⟩), (4, some ⟨[1, 1, 1, 2], [[0, 0, 1, 1], [1, 1, 0, 0]]⟩), (4, some ⟨[2, 1, 0, 2], [[1, 0, 0, 1], [1, 1, 0, 0]]⟩), (4, some ⟨[1, 0, 1, 3], [[1, 0, 0, 1], [0, 0, 1, 1]]⟩), (4, some ⟨[2, 1, 1, 3], [[1, 0, 0, 1], [0, 0, 1, 1], [1, 1, 0, 0]]⟩)]), ((0, 1), [(2, some ⟨[0, 1, 0, 0], [[1, 1, 0, 0]]⟩), (4, some ⟨[0, 0, 0, 1], [[1, 0, 0, 1]]⟩), (4, some ⟨[1, 1, 0, 1], [[1, 0, 0, 1], [1, 1, 0, 0]]⟩), (4, some ⟨[0, 0, 1, 2], [[1, 0, 0, 1], [0, 0, 1, 1]]⟩), (4, some ⟨[1, 1, 1, 2], [[1, 0, 0, 1], [0, 0, 1, 1], [1, 1, 0, 0]]⟩)]), ((0, 3), [(4, some ⟨[0, 0, 0, 1], [[0, 0, 1, 1]]⟩)]), ((0, 2), [(2, some ⟨[0, 1, 0, 0], []⟩), (4, some ⟨[0, 0, 0, 1], []⟩), (4, some ⟨[0, 0, 1, 2], [[0, 0, 1, 1]]⟩)]), ((0, 4), [(4, some ⟨[0, 0, 0, 1], []⟩)])] [.leaf ([([0, 0, 0, -1], 0)], [.leaf ()]), .leaf ([([0, 0, 0, -1], 0)], [.leaf ()]), .leaf ([([-1, 0, 0, 0], 0)], [.peel 0, .leaf (), .leaf ()]), .leaf ([([0, 0, -1, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([1, -1, 0, 0], 0)], [.peel 0, .leaf (), .peel 1, .leaf (), .compare 0 1, .leaf (), .leaf ()]), .leaf ([([0, 0, -1, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([0, -1, 0, 0], 0)], [.peel 1, .leaf (), .leaf ()]), .leaf ([([1, -1, 0, 0], 0)], [.peel 0, .leaf (), .compare 0 1, .leaf (), .leaf ()])] (by decide +kernel) [i, j] rfl
theorem fact6 : Separates (grammar G1) (fun i => [([1], i), ([0], i)]) (fun i j => [([0], j)]) (fun i j => [([1], j + 1)]) (fun i j => [([0], i)]) (fun i j => [([1], i + 1)]) :=
  fun i j less => ⟨fact2 i j less, fact3 i j less, fun same => fact5 i j less (same.1 (fact4 i j less))⟩
theorem fact7 : noTyping (grammar G1) :=
  fact6.noTyping
-- Statement
theorem claim : noTyping (grammar G1) := fact7
end Claims.luk_no_relation

/-! ## Not exported -/

-- e-step (proved): `parses` is not among the definitions
-- m-step (bounded): it is neither proved nor refuted
-- coordinate-ascent (bounded): it is neither proved nor refuted
-- converges (bounded): it is neither proved nor refuted
-- local-maximum-as-printed (refuted): `problem` is not among the definitions
-- tie-is-a-minimum (proved): `problem` is not among the definitions
-- local-maximum (bounded): it is neither proved nor refuted
-- applications (unchecked): it is neither proved nor refuted
-- viterbi-train (bounded): it is neither proved nor refuted
-- small-witness-as-printed (refuted): `smallest_tree` is not among the definitions
-- exponential-trees (proved): `parses` is not among the definitions
-- small-witness (bounded): it is neither proved nor refuted
-- in-np (unchecked): it is neither proved nor refuted
-- hardness-by-reduction (unchecked): it is neither proved nor refuted
-- three-sat (bounded): it is neither proved nor refuted
-- sat-example (proved): `formula` is not among the definitions
-- example-grammar (proved): `formula` is not among the definitions
-- example-sentence (proved): `formula` is not among the definitions
-- example-reaches-one (proved): `formula` is not among the definitions
-- example-assignments (proved): `formula` is not among the definitions
-- some-parses-are-inconsistent (proved): `formula` is not among the definitions
-- consistency-lemma (bounded): it is neither proved nor refuted
-- extracted-assignment-satisfies (bounded): it is neither proved nor refuted
-- value-one-lemma (bounded): it is neither proved nor refuted
-- value-one-lemma-random (bounded): it is neither proved nor refuted
-- linear-size (bounded): it is neither proved nor refuted
-- np-hard (unchecked): it is neither proved nor refuted
-- below-one-means-a-split (bounded): it is neither proved nor refuted
-- term-of-a-split-rule (proved): `inequality` is not among the definitions
-- half (proved): `inequality` is not among the definitions
-- gap-lemma (bounded): it is neither proved nor refuted
-- quarter (proved): `inequality` is not among the definitions
-- quarter-gap (bounded): it is neither proved nor refuted
-- quarter-is-attained (proved): `problem` is not among the definitions
-- sixteenth-gap (bounded): it is neither proved nor refuted
-- sixteenth-is-attained (proved): `formula` is not among the definitions
-- no-ratio-above-half (unchecked): it is neither proved nor refuted
-- copies (bounded): it is neither proved nor refuted
-- no-constant-ratio (unchecked): it is neither proved nor refuted
-- log-likelihood (bounded): it is neither proved nor refuted
-- log-likelihood-is-hard (unchecked): it is neither proved nor refuted
-- fast-convergence (unchecked): it is neither proved nor refuted
-- stuck (proved): `problem` is not among the definitions
-- no-approximation (proved): `problem` is not among the definitions
-- ratio-vanishes (proved): `inequality` is not among the definitions
-- uniform-initialisation (unchecked): it is neither proved nor refuted
-- no-start-beats-the-optimum (bounded): it is neither proved nor refuted
-- drawn-starts-escape (proved): `problem` is not among the definitions
-- every-start-can-miss (proved): the instances of `random_formulas` are not written out
-- degenerate-optimum (proved): `problem` is not among the definitions
-- initialisation-bias (unchecked): it is neither proved nor refuted
-- conditional-em (bounded): it is neither proved nor refuted
-- conditional-on-the-same-grammar (refuted): `formula` is not among the definitions
-- conditional-is-always-one (bounded): it is neither proved nor refuted
-- conditional-reduction (bounded): it is neither proved nor refuted
-- conditional-halves (bounded): it is neither proved nor refuted
-- conditional-gap (proved): `formula` is not among the definitions
-- conditional-is-hard (unchecked): it is neither proved nor refuted
-- em-ascends (bounded): it is neither proved nor refuted
-- marginal-reduction (bounded): it is neither proved nor refuted
-- marginal-gap (proved): `formula` is not among the definitions
-- marginal-is-hard (unchecked): it is neither proved nor refuted
-- not-recursive (bounded): it is neither proved nor refuted
-- hmm (bounded): it is neither proved nor refuted
-- universal-grammar (bounded): it is neither proved nor refuted
-- universal-reduction (bounded): it is neither proved nor refuted
-- universal-optimum (bounded): it is neither proved nor refuted
-- constant-grammar (unchecked): it is neither proved nor refuted
-- k-means (unchecked): it is neither proved nor refuted
-- pair-parity (proved): `least_typing` is not among the definitions
-- anbn-window (proved): substitutability is exported only where the language is regular
-- anbn-grid (proved): substitutability is exported only where the language is regular
-- anbn-least-window (proved): substitutability is exported only where the language is regular
-- ancbn (proved): substitutability is exported only where the language is regular
-- ancbn-learned (proved): `learn` is not among the definitions
-- mirror (proved): substitutability is exported only where the language is regular
-- mirror-centre (proved): it needs an automaton for a language that is not known to be regular
-- mirror-identified (bounded): it is neither proved nor refuted
-- equal-counts (proved): substitutability is exported only where the language is regular
-- equal-counts-unambiguous (refuted): `unambiguous` is not among the definitions
-- blocks-typed (proved): substitutability is exported only where the language is regular
-- blocks-least-typing (proved): `least_typing` is not among the definitions
-- dyck-catalan (proved): `count_words` is not among the definitions
-- capped-monoids (proved): `size` is not among the definitions
-- tomita-states (proved): `states` is not among the definitions
-- positive-cases-by-z3 (bounded): it is neither proved nor refuted
-- quotients (proved): `right_quotient` is not among the definitions
-- two-to-one (proved): `balanced` is not among the definitions
-- generated-monoid (proved): `maps` is not among the definitions
-- counted-factor (refuted): `obeys` is not among the definitions
-- sibilant-harmony (proved): `in_class` is not among the definitions
-- gold (unchecked): it is neither proved nor refuted
-- identification-in-the-limit (unchecked): it is neither proved nor refuted
-- regular-by-monoid (bounded): it is neither proved nor refuted
-- chomsky-normal-form (bounded): it is neither proved nor refuted
-- least-word-as-printed (refuted): `has_first_word` is not among the definitions
-- least-word-repaired (proved): `characteristic` is not among the definitions
-- useless-nonterminal-as-printed (refuted): `has_first_word` is not among the definitions
-- characteristic-set-after-trimming (proved): `characteristic` is not among the definitions
-- characteristic-set-within-language (bounded): it is neither proved nor refuted
-- remark-1 (bounded): it is neither proved nor refuted
-- substitutable-languages (proved): substitutability is exported only where the language is regular
-- definition-1-one-word (bounded): it is neither proved nor refuted
-- definition-1-printed-is-stronger (bounded): it is neither proved nor refuted
-- window-is-a-congruence (bounded): it is neither proved nor refuted
-- window-has-finite-index (bounded): it is neither proved nor refuted
-- kl-class-is-a-relation-class (bounded): it is neither proved nor refuted
-- counting-is-recognisable (bounded): it is neither proved nor refuted
-- one-a-any-threshold (bounded): it is neither proved nor refuted
-- one-a-proof-repaired (bounded): it is neither proved nor refuted
-- lemma-1 (bounded): it is neither proved nor refuted
-- relations-go-beyond-windows (bounded): it is neither proved nor refuted
-- hierarchy-grows (bounded): it is neither proved nor refuted
-- hierarchy-is-strict (bounded): it is neither proved nor refuted
-- hierarchy-first-step-needs-two-letters (bounded): it is neither proved nor refuted
-- fact-3-1 (bounded): it is neither proved nor refuted
-- regular-languages-have-a-relation (bounded): it is neither proved nor refuted
-- remark-2 (bounded): it is neither proved nor refuted
-- lemma-2-as-printed (refuted): `typed` is not among the definitions
-- lemma-2-language (bounded): it is neither proved nor refuted
-- lemma-2-language-named-targets (proved): `chomsky_form` is not among the definitions
-- lemma-2-language-small-grammars (bounded): it is neither proved nor refuted
-- lemma-2-types (bounded): it is neither proved nor refuted
-- hypothesis-grammar (proved): `learn` is not among the definitions
-- hypothesis-holds-the-sample (bounded): it is neither proved nor refuted
-- online-algorithm (bounded): it is neither proved nor refuted
-- soundness-as-printed (refuted): `learn` is not among the definitions
-- soundness (bounded): it is neither proved nor refuted
-- soundness-beyond-regular (bounded): it is neither proved nor refuted
-- soundness-needs-substitutability (proved): `learn` is not among the definitions
-- remark-3 (bounded): it is neither proved nor refuted
-- remark-3-is-not-yet-convergence (proved): `characteristic` is not among the definitions
-- remark-3-one-more-rebuild (proved): `learn_online` is not among the definitions
-- lemma-3-needs-typing (proved): `well_typed` is not among the definitions
-- lemma-3 (bounded): it is neither proved nor refuted
-- lemma-3-inner-nonterminal (proved): `characteristic` is not among the definitions
-- theorem-5-1-proof-as-printed (refuted): `typed` is not among the definitions
-- theorem-5-1 (bounded): it is neither proved nor refuted
-- theorem-5-1-small-grammars (bounded): it is neither proved nor refuted
-- theorem-5-1-larger-samples (proved): `words_upto` is not among the definitions
-- theorem-5-1-named-targets (proved): `characteristic` is not among the definitions
-- targets-with-the-empty-word (proved): `characteristic` is not among the definitions
-- convergence (proved): `characteristic` is not among the definitions
-- convergence-small-automata (bounded): it is neither proved nor refuted
-- relation-in-linear-time (unchecked): it is neither proved nor refuted
-- lemma-4 (unchecked): it is neither proved nor refuted
-- lemma-4-size (bounded): it is neither proved nor refuted
-- lemma-4-step-as-printed (refuted): `total_length` is not among the definitions
-- lemma-4-step-repaired (bounded): it is neither proved nor refuted
-- polynomial-data-as-printed (refuted): `characteristic` is not among the definitions
-- data-is-exponential (proved): `rule_count` is not among the definitions
-- polynomial-data-repaired (bounded): it is neither proved nor refuted
-- thickness-does-not-help (proved): `least_word` is not among the definitions
-- the-long-word-is-needed (proved): Lean would take too long to check its evidence
-- proposition-1 (unchecked): it is neither proved nor refuted
-- smaller-than-yoshinaka (unchecked): it is neither proved nor refuted
-- one-word-target (bounded): it is neither proved nor refuted
-- luk-printed-factors-agree (bounded): it is neither proved nor refuted
-- luk-is-not-learned (proved): `identifies` is not among the definitions

#print axioms Claims.a_plus.claim
#print axioms Claims.a_plus_empty_factor.claim
#print axioms Claims.pair_untyped.claim
#print axioms Claims.pair_windows.claim
#print axioms Claims.anbn_untyped.claim
#print axioms Claims.anbn_family.claim
#print axioms Claims.equal_counts_grammars.claim
#print axioms Claims.regular_in_disguise.claim
#print axioms Claims.blocks_window.claim
#print axioms Claims.blocks_no_window.claim
#print axioms Claims.dyck_windows.claim
#print axioms Claims.dyck_no_typing.claim
#print axioms Claims.capped_syntactic.claim
#print axioms Claims.capped_windows.claim
#print axioms Claims.tomita_untyped.claim
#print axioms Claims.tomita_windows.claim
#print axioms Claims.tomita_no_window.claim
#print axioms Claims.mirrored_image.claim
#print axioms Claims.kl_substitutable_languages.claim
#print axioms Claims.definition_1_as_printed.claim
#print axioms Claims.definition_1_repaired.claim
#print axioms Claims.definition_1_readings_differ.claim
#print axioms Claims.one_a_by_counting.claim
#print axioms Claims.one_a_no_window.claim
#print axioms Claims.one_a_proof_as_printed.claim
#print axioms Claims.lemma_1_can_be_strict.claim
#print axioms Claims.hierarchy_first_step.claim
#print axioms Claims.luk_window_1_1.claim
#print axioms Claims.luk_window_by_z3.claim
#print axioms Claims.luk_no_window.claim
#print axioms Claims.luk_three_words_in.claim
#print axioms Claims.luk_fourth_word_out.claim
#print axioms Claims.luk_proof_as_printed.claim
#print axioms Claims.luk_proof_repaired.claim
#print axioms Claims.luk_no_relation.claim
