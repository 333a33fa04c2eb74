//! Bearer tokens.

use std::path::PathBuf;

use sha2::{Digest, Sha256};
use subtle::{Choice, ConstantTimeEq};

use super::secrets::{Content, Reloading};
use crate::{Error, Result, encoding};

/// Only hashes are kept. They are of one length, so not even a token's length shows in the timing.
#[derive(Clone)]
pub(crate) struct Tokens(Vec<[u8; 32]>);

impl Tokens {
    pub fn load(path: PathBuf) -> Result<Reloading<Self>> {
        Reloading::load(vec![path], |files, _| {
            // A file that is gone or cannot be read admits nobody.
            Self::parse(&files[0]).unwrap_or_else(|fault| (Self(Vec::new()), Some(fault)))
        })
    }

    /// One token a line. A `#` at the start of a line or after a space begins a comment.
    ///
    /// A bad line is left out, so that a typing mistake shuts out only its own token. No error
    /// repeats a line.
    fn parse(file: &Content) -> Result<(Self, Option<Error>)> {
        // Tokens are ASCII, so a byte that is not UTF-8 spoils only its own line, and no comment.
        let (text, ..) = encoding_rs::UTF_8.decode(file.as_ref().map_err(Error::clone)?);
        let (mut hashes, mut fault) = (Vec::new(), None);
        for (number, line) in encoding::numbered_lines(&text) {
            let words: Vec<_> = line.split_whitespace().take_while(|word| !word.starts_with('#')).collect();
            match words[..] {
                [] => {}
                [token] if token.bytes().all(|byte| byte.is_ascii_graphic()) => {
                    hashes.push(Sha256::digest(token).into());
                }
                _ => {
                    let message =
                        format!("line {number} is not a token: a token is printable ASCII with no spaces");
                    fault.get_or_insert(Error::invalid(message));
                }
            }
        }
        if hashes.is_empty() {
            fault.get_or_insert(Error::invalid("the file has no tokens, so nobody can call"));
        }
        Ok((Self(hashes), fault))
    }

    /// Whether an `authorization` header holds one of the tokens.
    pub(super) fn admit(&self, authorization: Option<&str>) -> bool {
        let bearer = authorization
            .and_then(|value| value.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        bearer.is_some_and(|(_, token)| {
            let offered: [u8; 32] = Sha256::digest(token.trim()).into();
            self.0.iter().fold(Choice::from(0), |any, known| any | known.ct_eq(&offered)).into()
        })
    }
}
