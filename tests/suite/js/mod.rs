mod early_errors;
mod limits;
mod navigate;
mod parser;
mod regex;
mod repair;
mod tokenizer;
mod tools;
