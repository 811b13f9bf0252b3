// expect: dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
// expect: dense<[true, false]> : tensor<2xi1>
// expect: dense<-2> : tensor<2xi16>
// has: dense_resource<weights> : tensor<3xf32>
// has: weights: "0x400000000000803F0000004000004040",
// has: "layer-1.mask": "0x010000000100",
// has: same: "0x02000000FEFFFEFF"
// lacks: unused
func.func @main() -> (tensor<3xf32>, tensor<2xi1>, tensor<2xi16>) {
  %0 = stablehlo.constant dense_resource<weights> : tensor<3xf32>
  %1 = arith.constant dense_resource<"layer-1.mask"> : tensor<2xi1>
  %2 = "stablehlo.constant"() <{value = dense_resource<same> : tensor<2xi16>}> : () -> tensor<2xi16>
  return %0, %1, %2 : tensor<3xf32>, tensor<2xi1>, tensor<2xi16>
}
{-# dialect_resources: {builtin: {
  weights: "0x400000000000803f0000004000004040", "layer-1.mask": "0x010000000100",
  unused: "0x0100000007", same: "0x02000000FEFFFEFF"
}} #-}

// -----
// A blob goes with the last attribute that names it.
// pipeline: fold,dce
// has: dense<[-1, -2]> : tensor<2xi8>
// lacks: {-#
{-# dialect_resources: {builtin: {first: "0x010000000102"}} #-}
func.func @main() -> tensor<2xi8> {
  %0 = stablehlo.constant dense_resource<first> : tensor<2xi8>
  %1 = stablehlo.negate %0 : tensor<2xi8>
  return %1 : tensor<2xi8>
}

// -----
// has: {weights = dense_resource<__elided__> : tensor<8xf32>}
// has: packed: "0x0100000012"
// has: other: "0x08000000"
// has: pipeline: "builtin.module(canonicalize{ max-iterations=10 top-down=true},cse)",
// has: verify_each: true
"some.op"() {weights = dense_resource<__elided__> : tensor<8xf32>} : () -> ()
"some.op"() {weights = [dense_resource<packed> : tensor<2x!some.type>]} : () -> ()
{-#
  dialect_resources: {builtin: {packed: "0x0100000012"}, some: {other: "0x08000000"}},
  external_resources: {
    mlir_reproducer: {
      pipeline: "builtin.module(canonicalize{ max-iterations=10 top-down=true},cse)",
      verify_each: true
    }
  }
#-}

// -----
// expect: dense<0.0> : tensor<8xf32>
// error: its resource was elided
func.func @main() -> tensor<8xf32> {
  %0 = stablehlo.constant dense_resource<__elided__> : tensor<8xf32>
  return %0 : tensor<8xf32>
}

// -----
// expect: dense<0.0> : tensor<8xf32>
// error: no blob of the size of its type
func.func @main() -> tensor<8xf32> {
  %0 = stablehlo.constant dense_resource<short> : tensor<8xf32>
  return %0 : tensor<8xf32>
}
{-# dialect_resources: {builtin: {short: "0x040000000000803F"}} #-}

// -----
// error: the blob of bad is not "0x", 4 bytes of alignment and its data
{-# dialect_resources: {builtin: {bad: "0x04000000GG"}} #-}

// -----
// error: but the text ends
{-# external_resources: {
