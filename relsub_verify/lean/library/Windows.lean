import Relations
import Pigeonhole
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
