// target: xla:devices=4
// versions: reproduces on jaxlib 0.12.0.1, jaxlib 0.12.2; not on jaxlib 0.10.2
// verdict: miscompile
// expect: dense<[1, 2, 3, 4]> : tensor<4xi32>
// observed: dense<[2, 1, 4, 3]> : tensor<4xi32>
// why: Groups that are given by a mesh's axes ignore its order of devices.
module attributes {mhlo.num_partitions = 4 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2, "y"=2], device_ids=[2, 3, 0, 1]>, sym_name = "mesh"}> : () -> ()
  func.func @main() -> tensor<4xi32> {
    %0 = "sdy.manual_computation"() <{in_shardings = #sdy.sharding_per_value<[]>, manual_axes = #sdy<manual_axes{"x", "y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{"y", "x"}]>]>}> ({
      %1 = stablehlo.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
      %2 = "stablehlo.reduce_scatter"(%1) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = @mesh, axes = [#stablehlo.axis_ref<name = "y">, #stablehlo.axis_ref<name = "x">]>, scatter_dimension = 0 : i64, use_global_device_ids}> ({
      ^bb0(%arg0: tensor<i32>, %arg1: tensor<i32>):
        %3 = stablehlo.maximum %arg0, %arg1 : tensor<i32>
        stablehlo.return %3 : tensor<i32>
      }) : (tensor<4xi32>) -> tensor<1xi32>
      "sdy.return"(%2) : (tensor<1xi32>) -> ()
    }) : () -> tensor<4xi32>
    return %0 : tensor<4xi32>
  }
}
