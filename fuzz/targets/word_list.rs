//! Any bytes are refused, or give a dictionary that has each of its words once, in order.

#![no_main]

use tilewalk::Limits;
use tilewalk::list::{self, Format, Options, Source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut limits = Limits::default();
    limits.file_bytes = 1 << 20;
    for format in [Format::Text, Format::Csv, Format::Tsv, Format::Json, Format::Hunspell, Format::Android] {
        let source = Source { bytes: bytes.to_vec(), format, affixes: None };
        let Ok(list) = list::read(source, &Options::default(), &limits) else { continue };
        assert!(list.dictionary.words().is_sorted_by(|a, b| a < b));
        assert!(list.dictionary.words().all(|word| list.dictionary.contains(word)));
    }
});
