//! Any bytes are refused, or give a dictionary that has each of its words once, in order.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for dictionary in tilewalk::read_in_every_format(bytes) {
        assert!(dictionary.words().is_sorted_by(|a, b| a < b));
        assert!(dictionary.words().all(|word| dictionary.contains(word)));
    }
});
