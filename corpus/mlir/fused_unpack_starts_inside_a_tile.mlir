// target: mlir-opt:transform-interpreter{entry-point=misfold.tile_and_fuse.2}
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: dense<0> : tensor<9x6xi32>
// input: dense<[[[1, 2], [3, 4], [5, 6], [7, 8], [9, 10], [11, 12]], [[13, 14], [15, 16], [17, 18], [19, 20], [21, 22], [23, 24]], [[25, 26], [27, 28], [29, 30], [31, 32], [33, 34], [35, 36]], [[37, 38], [39, 40], [41, 42], [43, 44], [45, 46], [47, 48]], [[49, 50], [51, 52], [53, 54], [55, 56], [57, 58], [59, 60]]]> : tensor<5x6x2xi32>
// input: dense<0> : tensor<52xi32>
// input: dense<0> : tensor<52xi32>
// expect: dense<[1, 3, 5, 7, 9, 11, 2, 4, 6, 8, 10, 12, 13, 15, 17, 19, 21, 23, 14, 16, 18, 20, 22, 24, 25, 27, 29, 31, 33, 35, 26, 28, 30, 32, 34, 36, 37, 39, 41, 43, 45, 47, 38, 40, 42, 44, 46, 48, 49, 51, 53, 55]> : tensor<52xi32>
// observed: dense<[1, 3, 5, 7, 9, 11, 1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 13, 15, 17, 19, 21, 23, 25, 27, 29, 31, 33, 35, 25, 27, 29, 31, 33, 35, 37, 39, 41, 43, 45, 47, 37, 39, 41, 43, 45, 47, 49, 51, 53, 55]> : tensor<52xi32>
// why: An unpack that is fused into a tiled loop takes each slice from the start of its tile.
module {
  func.func @main(%arg0: tensor<9x6xi32>, %arg1: tensor<5x6x2xi32>, %arg2: tensor<52xi32>, %arg3: tensor<52xi32>) -> tensor<52xi32> {
    %0 = linalg.unpack %arg1 inner_dims_pos = [0] inner_tiles = [2] into %arg0 : tensor<5x6x2xi32> -> tensor<9x6xi32>
    %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [6] into %arg3 : tensor<9x6xi32> -> tensor<52xi32>
    %2 = linalg.max ins(%1, %arg3 : tensor<52xi32>, tensor<52xi32>) outs(%arg2 : tensor<52xi32>) -> tensor<52xi32>
    return %2 : tensor<52xi32>
  }
}
