// Aliases, locations, properties and hex constants.
// expect: dense<[1.0, 2.0]> : tensor<2xf32>
// lacks: loc(
!pair = tensor<2xf32>
#values = dense<"0x0000803F00000040"> : !pair
"builtin.module"() ({
  "func.func"() <{function_type = () -> !pair, sym_name = "main"}> ({
    %0 = "stablehlo.constant"() <{value = #values}> : () -> !pair loc(#here)
    "func.return"(%0) : (!pair) -> () loc("a.py":1:2)
  }) : () -> ()
}) : () -> ()
#here = loc(callsite("f" at fused["a", "b"]))

// -----

// An op without a row keeps its attributes and types as written.
// has: "my.op"(%arg0) <{kind = #my<odd [1 -> 2]>}> {note = "a\22b"} : (!my.thing<3 x i7>) -> memref<?xf32>
func.func @main(%a: !my.thing<3 x i7>) {
  %0 = "my.op"(%a) <{kind = #my<odd [1 -> 2]>}> {note = "a\"b"} : (!my.thing<3 x i7>) -> memref<?xf32>
  return
}

// -----

// error: 'my.op' op is unsupported
func.func @main() {
  "my.op"() : () -> ()
  return
}

// -----

// A splat takes no memory until it is run.
// error: passes the elements limit
func.func @main() -> tensor<1000000x1000000xf32> {
  %0 = stablehlo.constant dense<1.0> : tensor<1000000x1000000xf32>
  return %0 : tensor<1000000x1000000xf32>
}

// -----

// error: passes the nesting limit
func.func @main() {
  call @main() : () -> ()
  return
}

// -----

// error: use of undeclared SSA value name '%nothing'
func.func @main() -> tensor<i32> {
  return %nothing : tensor<i32>
}

// -----

// error: does not dominate
func.func @main() -> tensor<i32> {
  %0 = stablehlo.negate %1 : tensor<i32>
  %1 = stablehlo.negate %0 : tensor<i32>
  return %1 : tensor<i32>
}

// -----

// error: redefinition of SSA value '%a'
func.func @main(%a: tensor<i32>) {
  %a = stablehlo.negate %a : tensor<i32>
  return
}

// -----

// error: does not fit in 8 bits
func.func @main() {
  %0 = stablehlo.constant dense<256> : tensor<i8>
  return
}

// -----

// error: must have 2 items
func.func @main() {
  %0 = stablehlo.constant dense<[1, 2, 3]> : tensor<2xi8>
  return
}

// -----

// Values that are kept as text end where they did, once they are on one line.
// has: dense<a -> b> : tensor<3xi72>
%0 = arith.constant dense<a
  -> b> : tensor<3xi72>
