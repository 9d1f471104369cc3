//! `pairlane bls`.

mod batch;
mod deposits;
mod secrets;

use pairlane_verify::bls::{KeyGroup, Scheme, SecretKey};
use pairlane_verify::text::Json;
use pairlane_verify::with_scheme;

use crate::Status;
use crate::args::{BlsCommand, SecretArgs};
use crate::error::Result;
use crate::input::hex_argument;
use crate::output::{print_line, print_outcome};

pub fn run(command: &BlsCommand) -> Result<Status> {
    use BlsCommand::*;
    let suite = match command {
        VerifyDeposits { threads, file } => return deposits::run(&mut threads.team(), file),
        Verify { common, .. } | VerifyBatch { common, .. } | Aggregate { common, .. } => common.suite.suite,
        Keygen { suite, .. }
        | PublicKey(SecretArgs { suite, .. })
        | Sign { secret: SecretArgs { suite, .. }, .. } => suite.suite,
    };
    with_scheme!(suite, |scheme| run_with(scheme, command))
}

fn run_with<G: KeyGroup>(scheme: Scheme<G>, command: &BlsCommand) -> Result<Status> {
    let point = match command {
        BlsCommand::Verify { common, public_key, message_hex, signature } => {
            let (key, signature) =
                (hex_argument("--public-key", public_key)?, hex_argument("--signature", signature)?);
            let message = hex_argument("--message-hex", message_hex)?;
            return print_outcome(scheme.verify(&mut common.threads.team(), &key, &message, &signature));
        }
        BlsCommand::VerifyBatch { common, file } => {
            return batch::run(scheme, &mut common.threads.team(), file, |entry| {
                let [key, message, signature] =
                    ["public_key", "message", "signature"].map(|name| entry.read(&[name], Json::bytes));
                Ok(Ok((key?, message?, signature?)))
            });
        }
        BlsCommand::VerifyDeposits { .. } => unreachable!("it has one scheme"),
        BlsCommand::Keygen { material_file, info_hex, out, .. } => {
            let secret = match material_file {
                Some(path) => {
                    SecretKey::generate(&secrets::read(path)?, &hex_argument("--info-hex", info_hex)?)?
                }
                None => SecretKey::random()?,
            };
            secrets::write(out, secret.expose_bytes())?;
            scheme.public_key(&secret).to_bytes()
        }
        BlsCommand::PublicKey(secret) => scheme.public_key(&secret_key(secret)?).to_bytes(),
        BlsCommand::Sign { secret, message_hex } => {
            scheme.sign(&secret_key(secret)?, &hex_argument("--message-hex", message_hex)?)
        }
        BlsCommand::Aggregate { common, public_keys, items } => {
            let item = |(text, number): (&String, usize)| hex_argument(&format!("item {number}"), text);
            let (items, team) =
                (items.iter().zip(1..).map(item).collect::<Result<Vec<_>>>()?, &mut common.threads.team());
            if *public_keys {
                scheme.aggregate_keys(team, &items)?.to_bytes()
            } else {
                scheme.aggregate(team, &items)?
            }
        }
    };
    print_line(hex::encode(point))?;
    Ok(Status::Done)
}

fn secret_key(args: &SecretArgs) -> Result<SecretKey> {
    Ok(SecretKey::from_bytes(&secrets::read(&args.secret_key_file)?)?)
}
