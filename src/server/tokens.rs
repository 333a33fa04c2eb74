//! Bearer tokens.

use sha2::{Digest, Sha256};
use subtle::{Choice, ConstantTimeEq};

use crate::error::ensure;
use crate::{Result, encoding};

/// Only hashes are kept. They are of one length, so not even a token's length shows in the timing.
#[derive(Clone)]
pub(super) struct Tokens(Vec<[u8; 32]>);

impl Tokens {
    /// One token a line, with empty lines and `#` comments. No error repeats a line.
    pub fn parse(files: &[Vec<u8>]) -> Result<Self> {
        let text = encoding::decode(files.concat(), None, "save it as UTF-8")?.text;
        let lines = encoding::numbered_lines(&text).map(|(number, line)| (number, line.trim()));
        let hashes =
            lines.filter(|(_, line)| !line.is_empty() && !line.starts_with('#')).map(|(number, token)| {
                ensure!(
                    token.bytes().all(|byte| byte.is_ascii_graphic()),
                    "line {number} is not a token: a token is printable ASCII with no spaces"
                );
                Ok(Sha256::digest(token).into())
            });
        hashes.collect::<Result<_>>().map(Self)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether an `authorization` header holds one of the tokens.
    pub fn admit(&self, authorization: Option<&str>) -> bool {
        let bearer = authorization
            .and_then(|value| value.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        bearer.is_some_and(|(_, token)| {
            let offered: [u8; 32] = Sha256::digest(token.trim()).into();
            self.0.iter().fold(Choice::from(0), |any, known| any | known.ct_eq(&offered)).into()
        })
    }
}
