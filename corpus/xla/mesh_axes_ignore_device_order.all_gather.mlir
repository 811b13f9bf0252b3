// target: xla:devices=4
// versions: reproduces on jaxlib 0.12.0.1, jaxlib 0.12.2; not on jaxlib 0.10.2
// verdict: miscompile
// input: dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : tensor<2x4xi32>
// expect: dense<[[1, 2, 1, 2, 1, 2, 1, 2], [5, 6, 5, 6, 5, 6, 5, 6], [3, 4, 3, 4, 3, 4, 3, 4], [7, 8, 7, 8, 7, 8, 7, 8]]> : tensor<4x8xi32>
// observed: dense<[[7, 8, 7, 8, 7, 8, 7, 8], [1, 2, 1, 2, 1, 2, 1, 2], [5, 6, 5, 6, 5, 6, 5, 6], [3, 4, 3, 4, 3, 4, 3, 4]]> : tensor<4x8xi32>
// why: Groups that are given by a mesh's axes ignore its order of devices.
module attributes {mhlo.num_partitions = 4 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2, "y"=2], device_ids=[1, 2, 3, 0]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<2x4xi32>) -> tensor<4x8xi32> {
    %0 = "sdy.manual_computation"(%arg0) <{in_shardings = #sdy.sharding_per_value<[<@mesh, [{"y"}, {"x"}]>]>, manual_axes = #sdy<manual_axes{"x", "y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {"y", "x"}]>]>}> ({
    ^bb0(%arg1: tensor<1x2xi32>):
      %1 = "stablehlo.all_gather"(%arg1) <{all_gather_dim = 0 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = @mesh, axes = [#stablehlo.axis_ref<name = "x">, #stablehlo.axis_ref<name = "y">]>, use_global_device_ids}> : (tensor<1x2xi32>) -> tensor<4x2xi32>
      "sdy.return"(%1) : (tensor<4x2xi32>) -> ()
    }) : (tensor<2x4xi32>) -> tensor<4x8xi32>
    return %0 : tensor<4x8xi32>
  }
}
