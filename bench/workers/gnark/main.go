// The worker for gnark-crypto.
package main

import (
	"os"

	bls "github.com/consensys/gnark-crypto/ecc/bls12-381"
	bn "github.com/consensys/gnark-crypto/ecc/bn254"
)

var bls12381 = curve[bls.G1Affine, bls.G2Affine, bls.GT]{
	g1: group[bls.G1Affine]{
		coordinates:  func(p *bls.G1Affine) []element { return []element{&p.X, &p.Y} },
		compressed:   func(p *bls.G1Affine) []byte { bytes := p.Bytes(); return bytes[:] },
		uncompressed: (*bls.G1Affine).Marshal,
		decode:       (*bls.G1Affine).SetBytes,
		isMember:     (*bls.G1Affine).IsInSubGroup,
		multiply:     (*bls.G1Affine).ScalarMultiplication,
	},
	g2: group[bls.G2Affine]{
		coordinates:  func(p *bls.G2Affine) []element { return []element{&p.X.A0, &p.X.A1, &p.Y.A0, &p.Y.A1} },
		compressed:   func(p *bls.G2Affine) []byte { bytes := p.Bytes(); return bytes[:] },
		uncompressed: (*bls.G2Affine).Marshal,
		decode:       (*bls.G2Affine).SetBytes,
		isMember:     (*bls.G2Affine).IsInSubGroup,
		multiply:     (*bls.G2Affine).ScalarMultiplication,
	},
	millerLoop: bls.MillerLoop,
	finalExp:   bls.FinalExponentiation,
	marshal:    (*bls.GT).Marshal,
}

var bn254 = curve[bn.G1Affine, bn.G2Affine, bn.GT]{
	g1: group[bn.G1Affine]{
		coordinates:  func(p *bn.G1Affine) []element { return []element{&p.X, &p.Y} },
		compressed:   func(p *bn.G1Affine) []byte { bytes := p.Bytes(); return bytes[:] },
		uncompressed: (*bn.G1Affine).Marshal,
		decode:       (*bn.G1Affine).SetBytes,
		isMember:     (*bn.G1Affine).IsInSubGroup,
		multiply:     (*bn.G1Affine).ScalarMultiplication,
	},
	g2: group[bn.G2Affine]{
		coordinates:  func(p *bn.G2Affine) []element { return []element{&p.X.A0, &p.X.A1, &p.Y.A0, &p.Y.A1} },
		compressed:   func(p *bn.G2Affine) []byte { bytes := p.Bytes(); return bytes[:] },
		uncompressed: (*bn.G2Affine).Marshal,
		decode:       (*bn.G2Affine).SetBytes,
		isMember:     (*bn.G2Affine).IsInSubGroup,
		multiply:     (*bn.G2Affine).ScalarMultiplication,
	},
	millerLoop: bn.MillerLoop,
	finalExp:   bn.FinalExponentiation,
	marshal:    (*bn.GT).Marshal,
}

func main() {
	switch os.Args[1] {
	case "bls12-381":
		serve(bls12381.load, loadBls12381)
	case "bn254":
		serve(bn254.load, loadBn254)
	default:
		panic("unknown curve " + os.Args[1])
	}
}
