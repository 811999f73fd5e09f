package sample

// Variants returns at most limit variants.
func (in *Inputs) Variants(limit int) []Variant { return nil }
