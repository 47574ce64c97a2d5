import Windows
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
