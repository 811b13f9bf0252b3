// input: dense<0x3F800000> : tensor<f32>
// input: dense<0x3F800003> : tensor<f32>
// expect: dense<0x3F800000> : tensor<f32>
func.func @main(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  stablehlo.custom_call @check.expect_close(%a, %b) {has_side_effect = true} : (tensor<f32>, tensor<f32>) -> ()
  return %a : tensor<f32>
}

// -----

// input: dense<0x3F800000> : tensor<f32>
// input: dense<0x3F800004> : tensor<f32>
// error: 0 to 3 ULP
func.func @main(%a: tensor<f32>, %b: tensor<f32>) {
  stablehlo.custom_call @check.expect_close(%a, %b) : (tensor<f32>, tensor<f32>) -> ()
  return
}

// -----

// input: dense<1.0> : tensor<f32>
// input: dense<1.0009> : tensor<f32>
// expect: dense<1.0> : tensor<f32>
func.func @main(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  stablehlo.custom_call @check.expect_almost_eq(%a, %b) : (tensor<f32>, tensor<f32>) -> ()
  return %a : tensor<f32>
}

// -----

// input: dense<1.0> : tensor<f32>
// input: dense<1.002> : tensor<f32>
// error: within 0.001
func.func @main(%a: tensor<f32>, %b: tensor<f32>) {
  stablehlo.custom_call @check.expect_almost_eq(%a, %b) : (tensor<f32>, tensor<f32>) -> ()
  return
}

// -----

// input: dense<1> : tensor<i8>
// input: dense<1> : tensor<2xi8>
// error: but should be a tensor<2xi8>
func.func @main(%a: tensor<i8>, %b: tensor<2xi8>) {
  stablehlo.custom_call @check.expect_eq(%a, %b) : (tensor<i8>, tensor<2xi8>) -> ()
  return
}

// -----

// input: dense<true> : tensor<i1>
// expect: dense<true> : tensor<i1>
func.func @main(%a: tensor<i1>) -> tensor<i1> {
  stablehlo.custom_call @shape_assertion(%a) : (tensor<i1>) -> ()
  return %a : tensor<i1>
}

// -----

// input: dense<false> : tensor<i1>
// input: dense<-3> : tensor<i32>
// error: b is -3, not {1}
func.func @main(%a: tensor<i1>, %b: tensor<i32>) {
  stablehlo.custom_call @shape_assertion(%a, %b) {error_message = "b is {0}, not {1}"} : (tensor<i1>, tensor<i32>) -> ()
  return
}

// -----

// input: dense<1.0> : tensor<f32>
// error: does not know what @lapack_sgetrf does
func.func @main(%a: tensor<f32>) -> tensor<f32> {
  %r = stablehlo.custom_call @lapack_sgetrf(%a) : (tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// -----

// error: alias 0 joins tensor<f32> to tensor<f64>
func.func @main(%a: tensor<f32>) -> tensor<f64> {
  %r = stablehlo.custom_call @"a b"(%a) {output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<f32>) -> tensor<f64>
  return %r : tensor<f64>
}

// -----

// error: must be a permutation
func.func @main(%a: tensor<2x2xf32>) {
  stablehlo.custom_call @f(%a) {operand_layouts = [dense<[1, 1]> : tensor<2xindex>], result_layouts = []} : (tensor<2x2xf32>) -> ()
  return
}

// -----

// error: must be a dictionary
func.func @main(%a: tensor<f32>) {
  stablehlo.custom_call @f(%a) {api_version = 4 : i32, backend_config = ""} : (tensor<f32>) -> ()
  return
}
