//! Protobuf's wire format, for the two messages that are worth writing by hand.

use crate::FoundWord;

/// A message so far. Its fields must be numbered below 16.
pub(super) struct Wire(pub Vec<u8>);

impl Wire {
    /// One of `SolveResponse.words`.
    #[inline]
    pub fn word(&mut self, found: FoundWord) {
        const SHORT: usize = 12;
        let is_plain =
            (1..0x80).contains(&found.score()) && found.spellings().next().is_none() && !found.is_bonus();
        let short = found
            .padded::<SHORT>()
            .filter(|(_, (cells, _))| is_plain && cells.iter().fold(0, |all, cell| all | cell) < 0x80);
        let Some(((text, letters), (cells, length))) = short else { return self.any_word(found) };
        // Every number takes one byte, and each part overwrites the padding of the one before.
        let start = self.0.len();
        self.0.extend_from_slice(&[0; 8 + 2 * SHORT]);
        let bytes = &mut self.0[start..];
        bytes[..4].copy_from_slice(&[1 << 3 | 2, (6 + letters + length) as u8, 1 << 3 | 2, letters as u8]);
        bytes[4..][..SHORT].copy_from_slice(text);
        bytes[4 + letters..][..2].copy_from_slice(&[2 << 3 | 2, length as u8]);
        bytes[6 + letters..][..SHORT].copy_from_slice(&cells.map(|cell| cell as u8));
        bytes[6 + letters + length..][..2].copy_from_slice(&[3 << 3, found.score() as u8]);
        self.0.truncate(start + 8 + letters + length);
        if let Some(rank) = found.rank() {
            self.number(6, rank as i32);
            self.0[start + 1] = (self.0.len() - start - 2) as u8;
        }
    }

    fn any_word(&mut self, found: FoundWord) {
        self.nested(1, |wire| {
            wire.text(1, found.word());
            wire.nested(2, |wire| found.cells().iter().for_each(|&cell| wire.varint(cell.into())));
            wire.number(3, found.score());
            found.spellings().for_each(|spelling| wire.text(4, spelling));
            wire.number(5, found.is_bonus().into());
            wire.number(6, found.rank().unwrap_or(0) as i32);
        });
    }

    #[inline]
    pub fn text(&mut self, field: u8, text: &str) {
        match text.as_bytes() {
            [] => {}
            &[only] => self.0.extend_from_slice(&[field << 3 | 2, 1, only]),
            bytes => self.nested(field, |wire| wire.0.extend_from_slice(bytes)),
        }
    }

    #[inline]
    pub fn number(&mut self, field: u8, number: i32) {
        if number != 0 {
            self.0.push(field << 3);
            self.varint(i64::from(number) as u64);
        }
    }

    #[inline]
    fn varint(&mut self, value: u64) {
        if value < 0x80 {
            self.0.push(value as u8)
        } else {
            prost::encoding::encode_varint(value, &mut self.0)
        }
    }

    /// A field with a length before it. The length nearly always takes one byte, so it is filled
    /// in afterwards and nothing has to be measured first.
    #[inline]
    pub fn nested(&mut self, field: u8, write: impl FnOnce(&mut Self)) {
        self.0.extend_from_slice(&[field << 3 | 2, 0]);
        let start = self.0.len();
        write(self);
        match self.0.len() - start {
            length @ 0..0x80 => self.0[start - 1] = length as u8,
            length => self.widen_length(start - 1, length),
        }
    }

    #[cold]
    fn widen_length(&mut self, at: usize, length: usize) {
        let mut bytes = Vec::new();
        prost::encoding::encode_varint(length as u64, &mut bytes);
        self.0.splice(at..=at, bytes);
    }
}
