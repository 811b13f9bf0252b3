// target: xla:devices=4
// versions: reproduces on jaxlib 0.12.0.1, jaxlib 0.12.2; not on jaxlib 0.10.2
// verdict: crash
// input: dense<0> : tensor<1x2x1xi32>
// input: dense<0> : tensor<1x2x1xi32>
// input: dense<0> : tensor<1x1xi32>
// why: The partitioner aborts on a dot whose operand and result are split over two meshes.
module attributes {mhlo.num_partitions = 4 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2, "y"=2]>, sym_name = "mesh"}> : () -> ()
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2, "y"=2]>, sym_name = "mesh_1"}> : () -> ()
  func.func @main(%arg0: tensor<1x2x1xi32>, %arg1: tensor<1x2x1xi32>, %arg2: tensor<1x1xi32>) -> (tensor<1x2x2xi32> {sdy.sharding = #sdy.sharding<@mesh, [{}, {}, {"x"}]>}, tensor<1x2x1xi32>) {
    %0 = "sdy.sharding_constraint"(%arg1) <{sharding = #sdy.sharding<@mesh_1, [{"y", "x"}, {}, {}]>}> : (tensor<1x2x1xi32>) -> tensor<1x2x1xi32>
    %1 = stablehlo.concatenate %0, %arg0, dim = 2 : (tensor<1x2x1xi32>, tensor<1x2x1xi32>) -> tensor<1x2x2xi32>
    %2 = "sdy.sharding_constraint"(%arg2) <{sharding = #sdy.sharding<@mesh_1, [{"y"}, {"x"}]>}> : (tensor<1x1xi32>) -> tensor<1x1xi32>
    %3 = stablehlo.dot_general %2, %0, contracting_dims = [0] x [0] : (tensor<1x1xi32>, tensor<1x2x1xi32>) -> tensor<1x2x1xi32>
    %4 = "sdy.sharding_constraint"(%3) <{sharding = #sdy.sharding<@mesh, [{"y"}, {"x"}, {}]>}> : (tensor<1x2x1xi32>) -> tensor<1x2x1xi32>
    return %1, %4 : tensor<1x2x2xi32>, tensor<1x2x1xi32>
  }
}
