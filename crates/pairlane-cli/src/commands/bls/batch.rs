//! A file of signatures, checked a block at a time. Every entry that fails is named, and none stops the rest.

use std::path::Path;

use pairlane::Team;
use pairlane_verify::Error as Rejection;
use pairlane_verify::bls::{KeyGroup, Scheme};
use pairlane_verify::text::Object;

use crate::Status;
use crate::error::{Error, Result};
use crate::input::{Entries, MAX_BYTES, Place, Progress, source_name};
use crate::output::{print_line, print_verdict};

/// The entries in a block, for each thread, and in all.
const ENTRIES_PER_THREAD: usize = 512;
const MAX_ENTRIES: usize = 16384;

/// A key, a message and a signature, or why the entry is false whatever those say.
pub type Signed = std::result::Result<(Vec<u8>, Vec<u8>, Vec<u8>), String>;

#[derive(Default)]
struct Tally {
    entries: usize,
    wrong: usize,
    malformed: usize,
}

pub fn run<G: KeyGroup>(
    scheme: Scheme<G>,
    team: &mut Team,
    file: &Path,
    read: impl Fn(&Object) -> Result<Signed>,
) -> Result<Status> {
    let in_file = |error: Error| error.at(source_name(file));
    let mut entries = Entries::open(file, Progress::unless_printing(), "an object").map_err(in_file)?;
    let (mut tally, limit) = (Tally::default(), MAX_ENTRIES.min(ENTRIES_PER_THREAD * team.threads()));
    let (mut block, mut bytes) = (Vec::new(), 0);
    loop {
        let next = entries.read_next();
        if let Ok(Some(entry)) = &next {
            block.push((
                entry.place,
                entry.object().map_err(|(_, error)| error).and_then(|object| read(&object)),
            ));
            bytes += entry.text.len();
            if block.len() < limit && bytes < MAX_BYTES {
                continue;
            }
        }
        check(scheme, team, std::mem::take(&mut block), &mut tally)?;
        bytes = 0;
        if next.map_err(in_file)?.is_none() {
            break;
        }
    }
    // This erases the progress bar.
    drop(entries);
    match tally {
        Tally { entries: 0, .. } => Err(in_file(Error::new("there are no entries to check"))),
        Tally { malformed: 0, wrong, .. } => print_verdict(wrong == 0),
        Tally { entries, wrong, malformed } => Err(in_file(Error::new(format_args!(
            "of {entries} entries, {malformed} malformed and {wrong} false"
        )))),
    }
}

fn check<G: KeyGroup>(
    scheme: Scheme<G>,
    team: &mut Team,
    block: Vec<(Place, Result<Signed>)>,
    tally: &mut Tally,
) -> Result<()> {
    tally.entries += block.len();
    let (mut places, mut signed, mut faults) = (Vec::new(), Vec::new(), Vec::new());
    for (place, entry) in block {
        match entry {
            Ok(Ok(entry)) => _ = (places.push(place), signed.push(entry)),
            Ok(Err(reason)) => faults.push((place, Ok(format!(": {reason}")))),
            Err(error) => faults.push((place, Err(error))),
        }
    }
    match (!signed.is_empty()).then(|| scheme.verify_batch(team, &signed)) {
        None | Some(Ok(())) => {}
        Some(Err(Rejection::Entries(rejected))) => {
            faults.extend(rejected.into_iter().map(|(index, cause)| {
                (places[index], if cause == Rejection::False { Ok(String::new()) } else { Err(cause.into()) })
            }))
        }
        Some(Err(error)) => return Err(error.into()),
    }
    faults.sort_by_key(|(place, _)| place.entry);
    for (place, fault) in faults {
        *if fault.is_ok() { &mut tally.wrong } else { &mut tally.malformed } += 1;
        print_line(match fault {
            Ok(reason) => format!("{place}: false{reason}"),
            Err(error) => format!("{place}: malformed: {error}"),
        })?;
    }
    Ok(())
}
