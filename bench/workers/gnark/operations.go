package main

import (
	"math/big"
	"slices"
	"strings"
)

// An element is a pointer to a value of either curve's Fp.
type element interface {
	SetBytesCanonical([]byte) error
	Marshal() []byte
}

// A group describes the affine points A of G1 or G2.
type group[A any] struct {
	coordinates  func(*A) []element
	compressed   func(*A) []byte
	uncompressed func(*A) []byte
	decode       func(*A, []byte) (int, error)
	isMember     func(*A) bool
	multiply     func(*A, *A, *big.Int) *A
}

func (g group[A]) read(bytes []byte) (point A) {
	coordinates := g.coordinates(&point)
	width := len(bytes) / len(coordinates)
	for i, coordinate := range coordinates {
		if err := coordinate.SetBytesCanonical(bytes[i*width:][:width]); err != nil {
			panic(err)
		}
	}
	return point
}

func (g group[A]) write(point *A) (bytes []byte) {
	for _, coordinate := range g.coordinates(point) {
		bytes = append(bytes, coordinate.Marshal()...)
	}
	return bytes
}

func (g group[A]) decoding(inputs []fields, encode func(*A) []byte) *task {
	type decoded struct {
		point A
		err   error
	}
	return newTask(inputs,
		func(input fields) []byte { point := g.read(input[0]); return encode(&point) },
		func(bytes *[]byte, out *decoded) { _, out.err = g.decode(&out.point, *bytes) },
		func(out *decoded) []byte {
			if out.err != nil {
				return nil
			}
			return g.write(&out.point)
		})
}

// load has no case for "multiply": gnark-crypto has no routine that takes constant time.
func (g group[A]) load(operation string, inputs []fields) *task {
	switch operation {
	case "decode-compressed":
		return g.decoding(inputs, g.compressed)
	case "decode-uncompressed":
		return g.decoding(inputs, g.uncompressed)
	case "subgroup-check":
		return newTask(inputs,
			func(input fields) A { return g.read(input[0]) },
			func(point *A, out *bool) { *out = g.isMember(point) },
			func(isMember *bool) []byte { return verdict(*isMember) })
	case "multiply-vartime":
		type operands struct {
			point A
			k     *big.Int
		}
		return newTask(inputs,
			func(input fields) operands { return operands{g.read(input[0]), new(big.Int).SetBytes(input[1])} },
			func(in *operands, out *A) { g.multiply(out, &in.point, in.k) },
			g.write)
	}
	return nil
}

// A curve describes a pairing of P and Q into T.
type curve[P, Q, T any] struct {
	g1         group[P]
	g2         group[Q]
	millerLoop func([]P, []Q) (T, error)
	finalExp   func(*T, ...*T) T
	marshal    func(*T) []byte
}

type pairs[P, Q any] struct {
	ps []P
	qs []Q
}

func (c curve[P, Q, T]) read(input fields) (in pairs[P, Q]) {
	for pair := range slices.Chunk(input, 2) {
		in.ps, in.qs = append(in.ps, c.g1.read(pair[0])), append(in.qs, c.g2.read(pair[1]))
	}
	return in
}

// write reverses gnark-crypto's order of the twelve coefficients.
func (c curve[P, Q, T]) write(value *T) []byte {
	bytes := c.marshal(value)
	coefficients := slices.Collect(slices.Chunk(bytes, len(bytes)/12))
	slices.Reverse(coefficients)
	return slices.Concat(coefficients...)
}

func (c curve[P, Q, T]) load(operation string, inputs []fields) *task {
	millerLoop := func(in *pairs[P, Q], out *T) { *out = must(c.millerLoop(in.ps, in.qs)) }
	finalExp := func(f, out *T) { *out = c.finalExp(f) }
	switch operation {
	case "pairing", "product":
		return newTask(inputs, c.read, func(in *pairs[P, Q], out *T) { millerLoop(in, out); finalExp(out, out) }, c.write)
	case "miller-loop":
		return newTask(inputs, c.read, millerLoop, func(f *T) []byte { finalExp(f, f); return c.write(f) })
	case "final-exponentiation":
		return newTask(inputs, func(input fields) (f T) { in := c.read(input); millerLoop(&in, &f); return f }, finalExp, c.write)
	}
	if name, ok := strings.CutPrefix(operation, "g1-"); ok {
		return c.g1.load(name, inputs)
	}
	if name, ok := strings.CutPrefix(operation, "g2-"); ok {
		return c.g2.load(name, inputs)
	}
	return nil
}
