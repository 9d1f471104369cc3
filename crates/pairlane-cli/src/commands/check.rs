//! `pairlane check`.

use crate::Status;
use crate::args::InputArgs;
use crate::curve::Curve;
use crate::error::{Error, Result};
use crate::input::{Pairs, Progress, source_name};
use crate::output::print_verdict;

pub fn run<C: Curve>(args: &InputArgs) -> Result<Status> {
    let (mut input, mut team) = (Pairs::<C>::open(args, Progress::OnTerminal)?, args.threads.team());
    let mut product = None;
    while let Some(pairs) = input.next_block(&mut team)? {
        *product.get_or_insert_with(C::Gt::default) += C::product(&mut team, &pairs);
    }
    // This erases the progress bar.
    drop(input);
    // The empty product is 1, but an empty array more often means that the step before this one failed.
    let product =
        product.ok_or_else(|| Error::new("there are no pairs to check").at(source_name(&args.file)))?;
    print_verdict(product == C::Gt::default())
}
