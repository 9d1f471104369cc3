//! The file that Ethereum's staking tools write for the launchpad.

use std::path::Path;

use pairlane::Team;
use pairlane_verify::bls::{Deposit, ETHEREUM};
use pairlane_verify::text::{Json, Object};

use super::batch::{self, Signed};
use crate::Status;
use crate::error::Result;

/// Genesis fork versions. A deposit that is signed for one network and sent to another is lost.
const NETWORKS: [(&str, u32); 6] = [
    ("mainnet", 0x0000_0000),
    ("goerli", 0x0000_1020),
    ("prater", 0x0000_1020),
    ("sepolia", 0x9000_0069),
    ("holesky", 0x0101_7000),
    ("hoodi", 0x1000_0910),
];

pub fn run(team: &mut Team, file: &Path) -> Result<Status> {
    batch::run(ETHEREUM, team, file, read)
}

fn read(entry: &Object) -> Result<Signed> {
    let deposit = Deposit {
        public_key: entry.read(&["pubkey"], Json::array_of_bytes)?,
        withdrawal_credentials: entry.read(&["withdrawal_credentials"], Json::array_of_bytes)?,
        amount: entry.read(&["amount"], Json::word)?,
    };
    let (signature, version) = (
        entry.read(&["signature"], Json::array_of_bytes)?,
        entry.read(&["fork_version"], Json::array_of_bytes)?,
    );
    for (name, root) in [
        ("deposit_message_root", deposit.message_root()),
        ("deposit_data_root", deposit.data_root(&signature)),
    ] {
        if entry.optional(&[name], Json::array_of_bytes)?.is_some_and(|stated| stated != root) {
            return Ok(Err(format!("{name} is not the root of the deposit")));
        }
    }
    let network = entry.optional(&["network_name", "eth2_network_name"], Json::text)?.unwrap_or_default();
    if let Some((name, expected)) = NETWORKS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(&network))
        && expected.to_be_bytes() != version
    {
        return Ok(Err(format!("the fork_version of {name} is {expected:08x}")));
    }
    Ok(Ok((deposit.public_key.into(), deposit.signing_root(version).into(), signature.into())))
}
