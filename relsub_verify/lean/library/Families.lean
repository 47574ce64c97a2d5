import Cases
import Arithmetic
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
