import LinearSets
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
