//! The format of program images, and where programs keep their operands. As Rust, it is internal to this project.
//!
//! An image is little-endian words: a [`Header`], the writes that load the program, and a [`checksum`] of all that.
//! The writes come in runs: an offset, a count, and that many values for the words from that offset on.

use crate::{Error, map};

/// The first of the registers for x and y of P, and for those of Q with their real parts first.
pub const POINTS: u32 = 0;
/// The register that holds 1 if both points are finite, and otherwise 0.
pub const IS_FINITE: u32 = 6;
/// The first of the twelve registers for the result.
pub const RESULT: u32 = 7;
/// The first register that is the program's own.
pub const PRIVATE: u32 = 19;

/// Where a run starts, and how long it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its first call.
    pub call: u32,
    /// Its cycles.
    pub cycles: u32,
}

/// What the driver needs to know of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// The device's parameter.
    pub width: u32,
    /// The words of [`map::DATA`] at that width.
    pub data_words: u32,
    /// The length of an element of Fp.
    pub element_bytes: u32,
    /// Sets the product to 1.
    pub begin: Entry,
    /// Multiplies it by the Miller function of one pair.
    pub absorb: Entry,
    /// Gives the result.
    pub finish: Entry,
}

impl Header {
    /// The start of an image.
    pub fn words(&self) -> [u32; 10] {
        let Self { width, data_words, element_bytes, begin: a, absorb: b, finish: c } = *self;
        [
            map::IDENTITY_VALUE,
            width,
            data_words,
            element_bytes,
            a.call,
            a.cycles,
            b.call,
            b.cycles,
            c.call,
            c.cycles,
        ]
    }
}

/// FNV-1a. It finds accidents, not forgeries.
pub fn checksum(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// An image that has been checked.
pub(crate) struct Image<'a> {
    pub header: Header,
    runs: &'a [[u8; 4]],
}

impl<'a> Image<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let (contents, sum) = bytes.split_last_chunk().ok_or(Error::Image)?;
        let (words, []) = contents.as_chunks() else { return Err(Error::Image) };
        let (header, runs) = words.split_first_chunk().ok_or(Error::Image)?;
        let [identity, width, data_words, element_bytes, entries @ ..]: [u32; 10] =
            header.map(u32::from_le_bytes);
        let is_sound = identity == map::IDENTITY_VALUE
            && checksum(contents) == u32::from_le_bytes(*sum)
            && data_words <= (map::CALLS - map::DATA) / 4
            && (1..4 * data_words).contains(&element_bytes);
        if !is_sound {
            return Err(Error::Image);
        }
        let [begin, absorb, finish] = [0, 2, 4].map(|i| Entry { call: entries[i], cycles: entries[i + 1] });
        let image = Self { header: Header { width, data_words, element_bytes, begin, absorb, finish }, runs };
        image.replay(|_, _| {})?;
        Ok(image)
    }

    /// Passes on the offset and the value of each write.
    pub fn replay(&self, mut write: impl FnMut(u32, u32)) -> Result<(), Error> {
        let mut rest = self.runs;
        while !rest.is_empty() {
            let (head, tail) = rest.split_first_chunk().ok_or(Error::Image)?;
            let [offset, count] = head.map(u32::from_le_bytes);
            if !offset.is_multiple_of(4) || u64::from(offset) + 4 * u64::from(count) > 1 << map::ADDRESS_BITS
            {
                return Err(Error::Image);
            }
            let values;
            (values, rest) = tail.split_at_checked(count as usize).ok_or(Error::Image)?;
            for (value, offset) in values.iter().zip((offset..).step_by(4)) {
                write(offset, u32::from_le_bytes(*value));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use std::vec::Vec;

    const HEADER: Header = Header {
        width: 384,
        data_words: 13,
        element_bytes: 32,
        begin: Entry { call: 0, cycles: 10 },
        absorb: Entry { call: 1, cycles: 20 },
        finish: Entry { call: 2, cycles: 30 },
    };

    fn sealed(header: Header, runs: &[u32]) -> Vec<u8> {
        let mut bytes: Vec<u8> =
            header.words().iter().chain(runs).flat_map(|word| word.to_le_bytes()).collect();
        bytes.extend(checksum(&bytes).to_le_bytes());
        bytes
    }

    #[test]
    fn replays_its_runs() {
        let (bytes, mut writes) = (sealed(HEADER, &[0xfff8, 2, 5, 6, 0x18, 1, 7]), Vec::new());
        let image = Image::parse(&bytes).unwrap();
        image.replay(|offset, value| writes.push((offset, value))).unwrap();
        assert_eq!((image.header, writes), (HEADER, [(0xfff8, 5), (0xfffc, 6), (0x18, 7)].into()));
    }

    #[test]
    fn refuses_every_prefix_and_every_flipped_bit() {
        let bytes = sealed(HEADER, &[0x100, 1, 5]);
        for i in 0..8 * bytes.len() {
            let mut damaged = bytes.clone();
            damaged[i / 8] ^= 1 << (i % 8);
            assert!(Image::parse(&damaged).is_err() && Image::parse(&bytes[..i / 8]).is_err(), "{i}");
        }
    }

    #[test]
    fn refuses_what_would_leave_the_port_or_the_window() {
        for runs in [&[0xfffc, 2, 0, 0][..], &[2, 1, 0], &[0, 2, 0], &[0, u32::MAX], &[0]] {
            assert!(Image::parse(&sealed(HEADER, runs)).is_err(), "{runs:?}");
        }
        for header in [Header { element_bytes: 52, ..HEADER }, Header { data_words: u32::MAX, ..HEADER }] {
            assert!(Image::parse(&sealed(header, &[])).is_err(), "{header:?}");
        }
    }
}
