// target: xla
// versions: reproduces on jaxlib 0.10.2; not on jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: miscompile
// input: dense<[1, 2, 3, 4]> : tensor<4xi32>
// input: dense<9> : tensor<1xi32>
// input: dense<3> : tensor<i32>
// input: dense<0> : tensor<i32>
// expect: dense<[1, 2, 9, 4]> : tensor<4xi32>
// why: Two nested updates are merged by adding their starts, though the outer one would have been clamped.
// origin: The case was written from a reading of the simplifier.
func.func @main(%x: tensor<4xi32>, %u: tensor<1xi32>, %i: tensor<i32>, %j: tensor<i32>) -> tensor<4xi32> {
  %w = stablehlo.dynamic_slice %x, %i, sizes = [2] : (tensor<4xi32>, tensor<i32>) -> tensor<2xi32>
  %n = stablehlo.dynamic_update_slice %w, %u, %j : (tensor<2xi32>, tensor<1xi32>, tensor<i32>) -> tensor<2xi32>
  %0 = stablehlo.dynamic_update_slice %x, %n, %i : (tensor<4xi32>, tensor<2xi32>, tensor<i32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}
