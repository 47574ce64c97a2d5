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
