//! Loading a program, and running it.

use crate::image::{self, Entry, Header, Image};
use crate::map::{self, State};
use crate::{Bus, Error};
use core::iter;

/// The arguments of one pairing, as big-endian affine coordinates, or `None` for the point at infinity.
///
/// The device checks nothing: a coordinate must be below the modulus, and a point in its group.
#[derive(Clone, Copy, Debug)]
pub struct Pair<'a> {
    /// x and y of a point of G1.
    pub p: Option<&'a [u8]>,
    /// x and y of a point of G2, each with its real part first.
    pub q: Option<&'a [u8]>,
}

/// A device that holds the program of one curve.
#[derive(Debug)]
pub struct Sequencer<B> {
    bus: B,
    program: Header,
}

impl<B: Bus> Sequencer<B> {
    /// Stops the device, clears any fault, and loads a program image. Pass `&mut bus` to keep the bus.
    pub fn load(mut bus: B, image: &[u8]) -> Result<Self, Error> {
        let image = Image::parse(image)?;
        if bus.read(map::IDENTITY) != map::IDENTITY_VALUE {
            return Err(Error::NoDevice);
        }
        let device = bus.read(map::WIDTH);
        if device != image.header.width {
            return Err(Error::Width { image: image.header.width, device });
        }
        // If the device is busy, the first write only stops it.
        bus.write(map::CLEAR, 0);
        bus.write(map::CLEAR, 0);
        image.replay(|offset, value| bus.write(offset, value))?;
        let mut sequencer = Self { bus, program: image.header };
        sequencer.wait(0)?;
        Ok(sequencer)
    }

    /// The length of one coordinate in Fp, and of one coefficient of the result.
    pub fn element_bytes(&self) -> usize {
        self.program.element_bytes as usize
    }

    /// Computes the product of any number of pairings, and returns the cycles for which the device was busy.
    ///
    /// `result` gets the twelve big-endian coefficients that pairlane's `Gt::to_uncompressed` gives.
    /// After an error, what it holds means nothing.
    pub fn product<'a>(
        &mut self,
        pairs: impl IntoIterator<Item = Pair<'a>>,
        result: &mut [u8],
    ) -> Result<u64, Error> {
        self.check_length(result, 12)?;
        let mut cycles = self.run(self.program.begin)?;
        for Pair { p, q } in pairs {
            self.store_point(image::POINTS, 2, p)?;
            self.store_point(image::POINTS + 2, 4, q)?;
            self.store(image::IS_FINITE, &[u8::from(p.is_some() & q.is_some())]);
            cycles += self.run(self.program.absorb)?;
        }
        cycles += self.run(self.program.finish)?;
        for (coefficient, register) in result.chunks_mut(self.element_bytes()).zip(image::RESULT..) {
            self.fetch(register, coefficient);
        }
        // A fault lasts, so this also finds one that came while the result was read.
        self.wait(0)?;
        Ok(cycles)
    }

    fn check_length(&self, bytes: &[u8], elements: usize) -> Result<(), Error> {
        let (expected, found) = (elements * self.element_bytes(), bytes.len());
        if found == expected { Ok(()) } else { Err(Error::Length { expected, found }) }
    }

    fn store_point(&mut self, first: u32, elements: usize, point: Option<&[u8]>) -> Result<(), Error> {
        point.map_or(Ok(()), |bytes| self.check_length(bytes, elements))?;
        let mut coordinates = point.unwrap_or_default().chunks(self.element_bytes());
        for register in (first..).take(elements) {
            self.store(register, coordinates.next().unwrap_or_default());
        }
        Ok(())
    }

    fn store(&mut self, register: u32, integer: &[u8]) {
        let words =
            integer.rchunks(4).map(|bytes| bytes.iter().fold(0, |word, &byte| word << 8 | u32::from(byte)));
        for (i, word) in (0..self.program.data_words).zip(words.chain(iter::repeat(0))) {
            self.bus.write(map::DATA + 4 * i, word);
        }
        self.bus.write(map::STORE, register);
    }

    fn fetch(&mut self, register: u32, integer: &mut [u8]) {
        self.bus.write(map::FETCH, register);
        for (bytes, i) in integer.rchunks_mut(4).zip(0..) {
            let word = self.bus.read(map::DATA + 4 * i).to_be_bytes();
            bytes.copy_from_slice(&word[4 - bytes.len()..]);
        }
    }

    fn run(&mut self, entry: Entry) -> Result<u64, Error> {
        self.bus.write(map::START, entry.call);
        self.wait(entry.cycles)?;
        Ok(self.bus.read(map::CYCLES).into())
    }

    /// A read takes at least one of the device's cycles, so counting reads needs no clock.
    fn wait(&mut self, cycles: u32) -> Result<(), Error> {
        for _ in 0..=cycles {
            match State::ALL.get(self.bus.read(map::STATE) as usize) {
                Some(State::Busy) => {}
                Some(State::Ready) => return Ok(()),
                Some(State::Reset) => return Err(Error::Reset),
                Some(State::IllegalInstruction) => return Err(Error::IllegalInstruction),
                Some(State::WriteWhileBusy) => return Err(Error::WriteWhileBusy),
                None => return Err(Error::NoDevice),
            }
        }
        Err(Error::Timeout)
    }
}
