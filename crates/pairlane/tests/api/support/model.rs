//! Textbook arithmetic on big integers, which makes the values that the library refuses to make.

use num_bigint::{BigInt, BigUint};
use serde_json::Value;

/// The real and the imaginary part. An element of Fp has no imaginary part.
pub type Fp2 = [BigUint; 2];
/// The coefficients of 1, w, …, w⁵.
pub type Fp12 = [Fp2; 6];
/// x and y, or `None` for infinity.
pub type Point = Option<[Fp2; 2]>;

/// One curve. A `degree` of 1 selects the curve over Fp, and 2 its twist over Fp2.
pub struct Model {
    pub name: &'static str,
    pub vectors: Value,
    pub p: BigUint,
    pub r: BigUint,
    pub z: BigInt,
    xi: Fp2,
}

pub fn integer(value: &Value) -> BigUint {
    match value {
        Value::String(text) => BigUint::parse_bytes(&text.as_bytes()[2..], 16).unwrap(),
        number => number.as_u64().unwrap().into(),
    }
}

pub fn real(value: impl Into<BigUint>) -> Fp2 {
    [value.into(), BigUint::ZERO]
}

fn fp2(value: &Value) -> Fp2 {
    if value.is_array() { [integer(&value[0]), integer(&value[1])] } else { real(integer(value)) }
}

pub fn point(coordinates: &Value) -> Point {
    Some([fp2(&coordinates[0]), fp2(&coordinates[1])])
}

pub fn constant(value: impl Into<BigUint>) -> Fp12 {
    let mut f = Fp12::default();
    f[0] = real(value);
    f
}

/// Each prime below 20,000 that divides `n`, with `n` divided by all its powers.
pub fn small_factors(n: &BigUint) -> Vec<(BigUint, BigUint)> {
    let is_prime = |k: &u32| (2..=k.isqrt()).all(|divisor| !k.is_multiple_of(divisor));
    let split = |prime: u32| {
        let mut rest = n.clone();
        while &rest % prime == BigUint::ZERO {
            rest /= prime;
        }
        (prime.into(), rest)
    };
    (2..20_000).filter(|&k| n % k == BigUint::ZERO).filter(is_prime).map(split).collect()
}

/// x combined with itself `count` times, by doubling and adding.
pub fn repeat<T>(neutral: T, x: &T, count: &BigUint, combine: impl Fn(&T, &T) -> T) -> T {
    (0..count.bits()).rev().fold(neutral, |total, i| {
        let twice = combine(&total, &total);
        if count.bit(i) { combine(&twice, x) } else { twice }
    })
}

impl Model {
    pub fn new(name: &'static str, json: &str) -> Self {
        let vectors: Value = serde_json::from_str(json).unwrap();
        let z = BigInt::parse_bytes(vectors["z"].as_str().unwrap().replace("0x", "").as_bytes(), 16).unwrap();
        Self {
            name,
            p: integer(&vectors["p"]),
            r: integer(&vectors["r"]),
            z,
            xi: fp2(&vectors["xi"]),
            vectors,
        }
    }

    /// The length of an element of Fp.
    pub fn width(&self) -> usize {
        self.p.bits().div_ceil(8) as usize
    }

    pub fn big_endian(&self, number: &BigUint) -> Vec<u8> {
        let digits = number.to_bytes_be();
        [vec![0; self.width() - digits.len()], digits].concat()
    }

    /// All numbers in nested arrays, in order.
    pub fn bytes(&self, numbers: &Value) -> Vec<u8> {
        match numbers {
            Value::Array(parts) => parts.iter().flat_map(|part| self.bytes(part)).collect(),
            number => self.big_endian(&integer(number)),
        }
    }

    pub fn add(&self, a: &Fp2, b: &Fp2) -> Fp2 {
        [0, 1].map(|i| (&a[i] + &b[i]) % &self.p)
    }

    pub fn neg(&self, a: &Fp2) -> Fp2 {
        [0, 1].map(|i| (&self.p - &a[i]) % &self.p)
    }

    fn sub(&self, a: &Fp2, b: &Fp2) -> Fp2 {
        self.add(a, &self.neg(b))
    }

    fn mul(&self, [a, b]: &Fp2, [c, d]: &Fp2) -> Fp2 {
        [(a * c + (&self.p - b) * d) % &self.p, (a * d + b * c) % &self.p]
    }

    fn divide(&self, numerator: &Fp2, [a, b]: &Fp2) -> Fp2 {
        let scale = real((a * a + b * b).modinv(&self.p).unwrap());
        self.mul(&self.mul(numerator, &[a.clone(), (&self.p - b) % &self.p]), &scale)
    }

    fn sqrt_in_fp(&self, a: &BigUint) -> Option<BigUint> {
        Some(a.modpow(&((&self.p + 1u8) >> 2), &self.p)).filter(|root| root * root % &self.p == a % &self.p)
    }

    /// A root of `a`, which must have an imaginary part.
    fn sqrt_in_fp2(&self, a: &Fp2) -> Option<Fp2> {
        let norm = self.sqrt_in_fp(&(&a[0] * &a[0] + &a[1] * &a[1]))?;
        let half = (&self.p + 1u8) >> 1;
        let re = [&self.p - &norm, norm].iter().find_map(|n| self.sqrt_in_fp(&((&a[0] + n) * &half)))?;
        let im = &a[1] * half * re.modinv(&self.p)? % &self.p;
        Some([re, im])
    }

    fn y_squared(&self, degree: usize, x: &Fp2) -> Fp2 {
        let b = fp2(&self.vectors["b"]);
        let twist = if self.vectors["twist"] == "M" { Self::mul } else { Self::divide };
        self.add(&self.mul(&self.mul(x, x), x), &if degree == 1 { b } else { twist(self, &b, &self.xi) })
    }

    /// A point with this x, or `None` if there is none.
    pub fn lift(&self, degree: usize, x: Fp2) -> Point {
        let square = self.y_squared(degree, &x);
        Some([x, if degree == 1 { real(self.sqrt_in_fp(&square[0])?) } else { self.sqrt_in_fp2(&square)? }])
    }

    /// Points of the twist whose y is real or imaginary. With x = a + cu, y² is real if 3a²c = c³ − Im b.
    pub fn points_with_y_on_an_axis(&self) -> impl Iterator<Item = [Fp2; 2]> {
        let [_, offset] = self.y_squared(2, &real(0u8));
        (1u32..).filter_map(move |c| {
            let [a_squared, _] = self.divide(&self.sub(&real(c.pow(3)), &real(offset.clone())), &real(3 * c));
            let x = [self.sqrt_in_fp(&a_squared)?, c.into()];
            let [square, _] = self.y_squared(2, &x);
            let imaginary = || Some([BigUint::ZERO, self.sqrt_in_fp(&(&self.p - &square))?]);
            Some([x, self.sqrt_in_fp(&square).map(real).or_else(imaginary)?])
        })
    }

    /// Points with a small x, which are outside the subgroup wherever there is a cofactor.
    pub fn some_points(&self, degree: usize) -> impl Iterator<Item = Point> {
        (1u32..).map(move |x| self.lift(degree, real(x))).filter(Option::is_some)
    }

    pub fn generator(&self, degree: usize) -> Point {
        point(&self.vectors[format!("G{degree}")])
    }

    /// The number of points, divided by r.
    pub fn cofactor(&self, degree: usize) -> BigUint {
        let at_z = |coefficients: &[i32]| coefficients.iter().fold(BigInt::ZERO, |sum, c| sum * &self.z + c);
        match (self.vectors["family"] == "BN", degree) {
            (true, 1) => 1u8.into(),
            (true, _) => 2u8 * &self.p - &self.r,
            (false, 1) => at_z(&[1, -2, 1]).magnitude() / 3u8,
            (false, _) => at_z(&[1, -4, 5, 0, -4, 6, -4, -4, 13]).magnitude() / 9u8,
        }
    }

    pub fn sum(&self, a: &Point, b: &Point) -> Point {
        let (Some([x1, y1]), Some([x2, y2])) = (a, b) else { return a.clone().or(b.clone()) };
        let slope = if x1 != x2 {
            self.divide(&self.sub(y2, y1), &self.sub(x2, x1))
        } else if y1 == y2 {
            self.divide(&self.mul(&self.mul(x1, x1), &real(3u8)), &self.add(y1, y1))
        } else {
            return None;
        };
        let x = self.sub(&self.mul(&slope, &slope), &self.add(x1, x2));
        let y = self.sub(&self.mul(&slope, &self.sub(x1, &x)), y1);
        Some([x, y])
    }

    pub fn multiple(&self, point: &Point, k: &BigUint) -> Point {
        repeat(None, point, k, |a, b| self.sum(a, b))
    }

    /// A point of each small prime order that divides the cofactor.
    pub fn points_of_small_order(&self, degree: usize) -> Vec<Point> {
        let of_order = |(prime, rest): (BigUint, BigUint)| {
            let mut candidates = self.some_points(degree).map(|point| self.multiple(&point, &rest));
            let start = candidates.find(Option::is_some);
            let next = |point: &Point| self.multiple(point, &prime).map(Some);
            let chain: Vec<_> = std::iter::successors(start, next).take(4).collect();
            assert!(chain.len() < 4, "the order of the curve is wrong");
            chain.last().unwrap().clone()
        };
        small_factors(&(self.cofactor(degree) * &self.r)).into_iter().map(of_order).collect()
    }

    pub fn product(&self, f: &Fp12, g: &Fp12) -> Fp12 {
        let sum = |k: usize, range: std::ops::Range<usize>| {
            range.fold(real(0u8), |sum, i| self.add(&sum, &self.mul(&f[i], &g[k - i])))
        };
        std::array::from_fn(|k| self.add(&sum(k, 0..k + 1), &self.mul(&sum(k + 6, k + 1..6), &self.xi)))
    }

    pub fn power(&self, f: &Fp12, exponent: &BigUint) -> Fp12 {
        repeat(constant(1u8), f, exponent, |f, g| self.product(f, g))
    }

    /// The coefficients of these powers of w.
    pub fn coefficients(&self, f: &Fp12, powers: &[usize]) -> Vec<u8> {
        powers.iter().flat_map(|&i| &f[i]).flat_map(|part| self.big_endian(part)).collect()
    }
}
