profile: 1
# What the specification has, and so tests/tosa_reference.py.
dialect: tosa
types: i1, i8, i16, i32, f16, bf16, f32, index
habits: validates
weights: tosa.dynamic=0
weights: case.returns_argument=0, case.returns_twice=0
unsupported: not serialised
