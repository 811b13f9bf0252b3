// target: xla:devices=4
// versions: reproduces on jaxlib 0.12.0.1, jaxlib 0.12.2; not on jaxlib 0.10.2
// verdict: miscompile
// input: dense<1> : tensor<1xi32>
// input: dense<1> : tensor<2xi32>
// expect: dense<1> : tensor<1xi32>
// observed: dense<2> : tensor<1xi32>
// why: Groups that are given by a mesh's axes ignore its order of devices. The partitioner writes such groups itself.
module attributes {mhlo.num_partitions = 4 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2, "y"=2], device_ids=[2, 0, 1, 3]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<2xi32> {sdy.sharding = #sdy.sharding<@mesh, [{"x"}]>}) -> tensor<1xi32> {
    %0 = "stablehlo.gather"(%arg1, %arg0) <{dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1>}> : (tensor<2xi32>, tensor<1xi32>) -> tensor<1xi32>
    %1 = "sdy.sharding_constraint"(%0) <{sharding = #sdy.sharding<@mesh, [{"y"}]>}> : (tensor<1xi32>) -> tensor<1xi32>
    return %1 : tensor<1xi32>
  }
}
