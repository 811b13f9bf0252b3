// target: xla
// versions: reproduces on jaxlib 0.10.2, jaxlib 0.12.0.1, jaxlib 0.12.2
// verdict: crash
// input: dense<0> : tensor<2xi32>
// input: dense<0> : tensor<i32>
// why: The partitioner aborts on interior padding with negative low padding.
// report: none found
module attributes {mhlo.num_partitions = 2 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<2xi32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}, %arg1: tensor<i32>) -> tensor<2xi32> {
    %0 = stablehlo.pad %arg0, %arg1, low = [-1], high = [0], interior = [1] : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}
