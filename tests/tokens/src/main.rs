//! Prints the number of o200k tokens of each text on stdin. A zero byte ends a text.

use std::io::{BufRead, stdin};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let tokenizer = tiktoken_rs::o200k_base()?;
    for text in stdin().lock().split(0) {
        println!("{}", tokenizer.encode_ordinary(&String::from_utf8(text?)?).len());
    }
    Ok(())
}
