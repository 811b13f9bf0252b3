// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<1xi4>
// input: dense<0> : tensor<1xi4>
// why: The operands are widened, but keep a layout that packs them in 4 bits.
// report: none found
module attributes {mhlo.num_partitions = 4 : i32} {
  func.func @main(%arg0: tensor<1xi4>, %arg1: tensor<1xi4>) -> tensor<i32> {
    %0 = stablehlo.dot_general %arg1, %arg0, contracting_dims = [0] x [0] : (tensor<1xi4>, tensor<1xi4>) -> tensor<i32>
    return %0 : tensor<i32>
  }
}
