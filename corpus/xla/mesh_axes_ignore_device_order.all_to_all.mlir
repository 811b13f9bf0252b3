// target: xla:devices=4
// versions: reproduces on jaxlib 0.12.0.1, jaxlib 0.12.2; not on jaxlib 0.10.2
// verdict: miscompile
// expect: dense<[1, 1, 1, 1, 3, 3, 3, 3, 2, 2, 2, 2, 4, 4, 4, 4]> : tensor<16xi32>
// observed: dense<[4, 4, 4, 4, 2, 2, 2, 2, 1, 1, 1, 1, 3, 3, 3, 3]> : tensor<16xi32>
// why: Groups that are given by a mesh's axes ignore its order of devices.
module attributes {mhlo.num_partitions = 4 : i32} {
  "sdy.mesh"() <{mesh = #sdy.mesh<["x"=2, "y"=2], device_ids=[3, 0, 1, 2]>, sym_name = "mesh"}> : () -> ()
  func.func @main() -> tensor<16xi32> {
    %0 = "sdy.manual_computation"() <{in_shardings = #sdy.sharding_per_value<[]>, manual_axes = #sdy<manual_axes{"x", "y"}>, out_shardings = #sdy.sharding_per_value<[<@mesh, [{"y", "x"}]>]>}> ({
      %1 = stablehlo.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
      %2 = "stablehlo.all_to_all"(%1) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, concat_dimension = 0 : i64, replica_groups = #stablehlo.replica_group_mesh_axes<mesh = @mesh, axes = [#stablehlo.axis_ref<name = "x">, #stablehlo.axis_ref<name = "y">]>, split_count = 4 : i64, split_dimension = 0 : i64}> : (tensor<4xi32>) -> tensor<4xi32>
      "sdy.return"(%2) : (tensor<4xi32>) -> ()
    }) : () -> tensor<16xi32>
    return %0 : tensor<16xi32>
  }
}
