// target: xla:devices=4
// versions: reproduces on jaxlib 0.12.0.1, jaxlib 0.12.2; not on jaxlib 0.10.2
// verdict: miscompile
// input: dense<[[[[1], [2], [3], [4]], [[5], [6], [7], [8]]]]> : tensor<1x2x4x1xi32>
// expect: dense<[[[[6, 10], [8, 12]], [[6, 10], [8, 12]]]]> : tensor<1x2x2x2xi32>
// observed: dense<[[[[4, 4], [6, 6]], [[12, 12], [14, 14]]]]> : tensor<1x2x2x2xi32>
// why: Groups that are given by a mesh's axes ignore its order of devices.
module attributes {mhlo.num_partitions = 4 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2, "y"=2], device_ids=[0, 2, 1, 3]>, sym_name = "mesh"}> : () -> ()
  func.func @main(%arg0: tensor<1x2x4x1xi32>) -> tensor<1x2x2x2xi32> {
    %0 = "sdy.manual_computation"(%arg0) <{in_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {"x"}, {"y"}, {}]>]>, manual_axes = #sdy<manual_axes{"x", "y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{}, {"x"}, {}, {"y"}]>]>}> ({
    ^bb0(%arg1: tensor<1x1x2x1xi32>):
      %1 = "stablehlo.all_reduce"(%arg1) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = @mesh, axes = [#stablehlo.axis_ref<name = "x">]>, use_global_device_ids}> ({
      ^bb0(%arg2: tensor<i32>, %arg3: tensor<i32>):
        %2 = stablehlo.add %arg2, %arg3 : tensor<i32>
        stablehlo.return %2 : tensor<i32>
      }) : (tensor<1x1x2x1xi32>) -> tensor<1x1x2x1xi32>
      "sdy.return"(%1) : (tensor<1x1x2x1xi32>) -> ()
    }) : (tensor<1x2x4x1xi32>) -> tensor<1x2x2x2xi32>
    return %0 : tensor<1x2x2x2xi32>
  }
}
