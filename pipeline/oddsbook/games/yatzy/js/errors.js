// The errors of the Python package, by the same names.

export class OddsbookError extends Error {
  name = "OddsbookError";
}

export class MissingTableError extends OddsbookError {
  name = "MissingTableError";
}

export class InputError extends OddsbookError {
  name = "InputError";
}

export class ImpossibleStateError extends InputError {
  name = "ImpossibleStateError";
}
