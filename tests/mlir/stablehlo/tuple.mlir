// input: dense<[1, 2]> : tensor<2xi32>
// input: dense<0.5> : tensor<f32>
// expect: dense<0.5> : tensor<f32>
// expect: dense<[1, 2]> : tensor<2xi32>
// sharpness: 1
func.func @main(%a: tensor<2xi32>, %b: tensor<f32>) -> (tensor<f32>, tensor<2xi32>) {
  %token = stablehlo.create_token : !stablehlo.token
  %joined = stablehlo.after_all %token, %token : !stablehlo.token
  %none = stablehlo.after_all : !stablehlo.token
  %inner = stablehlo.tuple %b, %joined : tuple<tensor<f32>, !stablehlo.token>
  %outer = stablehlo.tuple %a, %inner : tuple<tensor<2xi32>, tuple<tensor<f32>, !stablehlo.token>>
  %0 = stablehlo.get_tuple_element %outer[1] : (tuple<tensor<2xi32>, tuple<tensor<f32>, !stablehlo.token>>) -> tuple<tensor<f32>, !stablehlo.token>
  %1 = stablehlo.get_tuple_element %0[0] : (tuple<tensor<f32>, !stablehlo.token>) -> tensor<f32>
  stablehlo.optimization_barrier()
  %2:2 = stablehlo.optimization_barrier %1, %a : tensor<f32>, tensor<2xi32>
  return %2#0, %2#1 : tensor<f32>, tensor<2xi32>
}

// -----
// error: index 1 is out of bounds
func.func @main(%t: tuple<tensor<f32>>) -> tensor<f32> {
  %0 = stablehlo.get_tuple_element %t[1] : (tuple<tensor<f32>>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----
// error: must be a token
func.func @main(%a: tensor<f32>) -> !stablehlo.token {
  %0 = "stablehlo.after_all"(%a) : (tensor<f32>) -> !stablehlo.token
  return %0 : !stablehlo.token
}

// -----
// input: dense<[3, -4]> : tensor<2xi32>
// expect: dense<[9, 16]> : tensor<2xi32>
func.func @main(%a: tensor<2xi32>) -> tensor<2xi32> {
  %0 = stablehlo.composite "my.square" %a {composite_attributes = {fast = true}, decomposition = @square, version = 1 : i32} : (tensor<2xi32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
func.func private @square(%a: tensor<2xi32>) -> tensor<2xi32> {
  %0 = stablehlo.multiply %a, %a : tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----
// error: has 0 operand(s), but decomposition has 1
func.func @main() {
  stablehlo.composite "my.nothing" {decomposition = @sink} : () -> ()
  return
}
func.func private @sink(tensor<i32>)
