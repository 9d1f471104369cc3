//! Every format of points: what it writes, and why it refuses.

use crate::support::formats::{Format, Layout};
use crate::support::model::{Model, Point, real};
use crate::support::{self, on_every_backend};
use pairlane::DecodeError::{self, *};

/// The generator's multiples, from 1 up.
pub fn multiples(model: &Model, degree: usize) -> impl Iterator<Item = Point> {
    let generator = model.generator(degree);
    std::iter::successors(Some(generator.clone()), move |point| Some(model.sum(point, &generator)))
}

#[track_caller]
fn assert_refused(format: &Format, bytes: &[u8], error: DecodeError) {
    for backend in support::backends() {
        let outcome = support::on_backend(backend, || (format.decode)(bytes));
        assert_eq!(outcome, Err(error), "{format:?}, {}", hex::encode(bytes));
    }
}

/// Points of the curve outside the subgroup: any, of small order, and the generator plus one of those.
pub fn outsiders(model: &Model, degree: usize) -> Vec<Point> {
    let mut points = model.points_of_small_order(degree);
    assert!(!points.is_empty());
    points.extend(model.some_points(degree).take(2));
    points.push(model.multiple(points.last().unwrap(), &model.r));
    let shifted: Vec<_> = points.iter().map(|point| model.sum(point, &model.generator(degree))).collect();
    [points, shifted].concat()
}

for_both_curves!(
    fn formats() -> impl Iterator<Item = Format> {
        G1_FORMATS.into_iter().chain(G2_FORMATS)
    }

    fn written(format: &Format, point: &Point) -> Vec<u8> {
        format.layout.write(&MODEL, format.degree, point)
    }

    #[test]
    fn points_of_both_signs_and_infinity_round_trip() {
        for format in formats() {
            let mut points = vec![None];
            for [x, y] in multiples(&MODEL, format.degree).take(4).flatten() {
                points.extend([Some([x.clone(), MODEL.neg(&y)]), Some([x, y])]);
            }
            on_every_backend(|| {
                for point in &points {
                    let coordinates = Layout::Coordinates.write(&MODEL, format.degree, point);
                    assert_eq!((format.encode)(&coordinates), written(&format, point), "{format:?}");
                    assert_eq!((format.decode)(&written(&format, point)), Ok(coordinates), "{format:?}");
                }
            });
        }
    }

    #[test]
    fn a_computed_infinity_is_written_with_its_flag() {
        on_every_backend(|| {
            assert_eq!(G1Affine::from(p(3) - p(3)).to_compressed()[..], written(&G1_FORMATS[0], &None));
            assert_eq!(G2Affine::from(q(3) - q(3)).to_compressed()[..], written(&G2_FORMATS[0], &None));
        });
    }

    #[test]
    fn other_lengths_are_refused() {
        for format in formats() {
            let expected = written(&format, &None).len();
            for found in [0, expected / 2, expected - 1, expected + 1, 2 * expected] {
                assert_refused(&format, &vec![0; found], Length { expected, found });
            }
        }
    }

    #[test]
    fn contradictory_flags_are_refused() {
        for format in formats() {
            let (all, invalid): (u8, &[u8]) = match format.layout {
                Layout::ZcashCompressed => (0xe0, &[0x00, 0x20, 0x40, 0x60, 0xe0]),
                Layout::ZcashUncompressed => (0xe0, &[0x20, 0x60, 0x80, 0xa0, 0xc0, 0xe0]),
                Layout::ArkworksCompressed | Layout::ArkworksUncompressed => (0xc0, &[0xc0]),
                _ => continue,
            };
            for point in [None, MODEL.generator(format.degree)] {
                for set in invalid {
                    let mut bytes = written(&format, &point);
                    let flags = format.layout.flags(&mut bytes).unwrap();
                    *flags = *flags & !all | set;
                    assert_refused(&format, &bytes, Flags);
                }
            }
        }
    }

    #[test]
    fn infinity_has_one_encoding() {
        for format in formats() {
            let mut infinity = written(&format, &None);
            let has_flags = format.layout.flags(&mut infinity).is_some();
            for place in 0..infinity.len() {
                let mut bytes = infinity.clone();
                bytes[place] |= 1;
                let is_padding = format.layout == Layout::Eip2537 && place % 64 < 16;
                let error = if is_padding {
                    Padding
                } else if has_flags {
                    NonZeroInfinity
                } else {
                    NotOnCurve
                };
                assert_refused(&format, &bytes, error);
            }
        }
    }

    #[test]
    fn zeros_without_the_flag_are_not_infinity() {
        for format in formats() {
            let mut bytes = written(&format, &None);
            let Some(flags) = format.layout.flags(&mut bytes) else { continue };
            *flags ^= 0x40;
            let has_y = format.layout.is_compressed() && MODEL.lift(format.degree, real(0u8)).is_some();
            assert_refused(&format, &bytes, if has_y { NotInSubgroup } else { NotOnCurve });
        }
    }

    #[test]
    fn a_number_plus_p_is_refused() {
        for format in formats() {
            let coordinates = if format.layout.is_compressed() { 1 } else { 2 };
            for (i, part) in (0..coordinates).flat_map(|i| (0..format.degree).map(move |part| (i, part))) {
                let raised = |mut point: [[num_bigint::BigUint; 2]; 2]| {
                    point[i][part] += &MODEL.p;
                    // A longer number would reach the flags.
                    (point[i][part].bits() == MODEL.p.bits()).then_some(point)
                };
                let point = multiples(&MODEL, format.degree).flatten().find_map(raised);
                assert_refused(&format, &written(&format, &point), OutOfRange);
                assert_refused(&format, &written(&format, &raised(Default::default())), OutOfRange);
            }
        }
    }

    #[test]
    fn points_off_the_curve_are_refused() {
        for format in formats() {
            let x = (1u8..).map(real).find(|x| MODEL.lift(format.degree, x.clone()).is_none()).unwrap();
            let [_, y] = MODEL.generator(format.degree).unwrap();
            assert_refused(&format, &written(&format, &Some([x, y])), NotOnCurve);
        }
    }

    #[test]
    fn swapped_parts_are_recognised() {
        let swapped = MODEL.generator(2).map(|point| point.map(|[re, im]| [im, re]));
        for format in G2_FORMATS.iter().filter(|format| !format.layout.is_compressed()) {
            assert_refused(format, &written(format, &swapped), SwappedParts);
        }
        assert!(SwappedParts.to_string().contains("swap"));
    }

    #[test]
    fn twist_points_outside_g2_pass_only_unchecked_decoders() {
        for point in outsiders(&MODEL, 2) {
            for format in &G2_FORMATS {
                assert_refused(format, &written(format, &point), NotInSubgroup);
            }
            let [compressed, uncompressed, _, coordinates] =
                G2_FORMATS.map(|format| written(&format, &point));
            on_every_backend(|| {
                let decoded = G2Affine::from_compressed_unchecked(&compressed).unwrap();
                assert_eq!(decoded.to_coordinates()[..], coordinates);
                assert_eq!(G2Affine::from_uncompressed_unchecked(&uncompressed), Ok(decoded));
            });
        }
    }

    #[test]
    fn the_sign_of_a_y_with_one_part_is_that_of_the_part() {
        for [x, y] in MODEL.points_with_y_on_an_axis().take(8) {
            for point in [Some([x.clone(), MODEL.neg(&y)]), Some([x, y])] {
                let [compressed, .., coordinates] = G2_FORMATS.map(|format| written(&format, &point));
                let decoded = G2Affine::from_compressed_unchecked(&compressed).unwrap();
                assert_eq!(decoded.to_coordinates()[..], coordinates);
                assert_eq!(decoded.to_compressed()[..], compressed);
            }
        }
    }

    #[test]
    fn unchecked_decoders_still_check_the_curve() {
        let point = Some([real(1u8), real(1u8)]);
        assert_eq!(G1Affine::from_uncompressed_unchecked(&written(&G1_FORMATS[1], &point)), Err(NotOnCurve));
        assert_eq!(G2Affine::from_uncompressed_unchecked(&written(&G2_FORMATS[1], &point)), Err(NotOnCurve));
    }
);

#[test]
fn bls12_381_points_outside_g1_are_refused() {
    use support::bls12_381::{G1_FORMATS, MODEL};
    let points = outsiders(&MODEL, 1);
    assert_eq!(MODEL.multiple(&points[0], &3u8.into()), None, "the first has order 3");
    for format in &G1_FORMATS {
        for point in &points {
            assert_refused(format, &format.layout.write(&MODEL, 1, point), NotInSubgroup);
        }
    }
}

#[test]
fn arkworks_sign_flag_must_match_y() {
    use support::bn254::{G1_FORMATS, G2_FORMATS, MODEL};
    for format in [&G1_FORMATS[1], &G2_FORMATS[1]] {
        for point in multiples(&MODEL, format.degree).take(6) {
            let mut bytes = format.layout.write(&MODEL, format.degree, &point);
            *bytes.last_mut().unwrap() ^= 0x80;
            assert_refused(format, &bytes, Flags);
        }
    }
}
