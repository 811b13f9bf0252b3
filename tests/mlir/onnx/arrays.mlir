// input: dense<[[-4.0, 3.0, -1.0], [6.0, 2.0, -2.0]]> : tensor<2x3xf32>
// observed: dense<[[[-4.0, 3.0, -1.0]], [[6.0, 2.0, -2.0]]]> : tensor<2x1x3xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x1x3xf32> {
    %0 = "onnx.Constant"() <{value = dense<[0, 1, -1]> : tensor<3xi64>}> : () -> tensor<3xi64>
    %1 = "onnx.Reshape"(%arg0, %0) : (tensor<2x3xf32>, tensor<3xi64>) -> tensor<2x1x3xf32>
    return %1 : tensor<2x1x3xf32>
  }
}

// -----

// The shape is known only at run time.
// input: dense<[[-4.0, 3.0, -1.0], [6.0, 2.0, -2.0]]> : tensor<2x3xf32>
// input: dense<[3, -1]> : tensor<2xi64>
// observed: dense<[[-4.0, 3.0], [-1.0, 6.0], [2.0, -2.0]]> : tensor<3x2xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x3xf32>, %arg1: tensor<2xi64>) -> tensor<?x?xf32> {
    %0 = "onnx.Reshape"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<?x?xf32>
    return %0 : tensor<?x?xf32>
  }
}

// -----

// input: dense<[[-4.0, 3.0, -1.0], [6.0, 2.0, -2.0]]> : tensor<2x3xf32>
// input: dense<[4, -1]> : tensor<2xi64>
// error: cannot give 6 elements
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x3xf32>, %arg1: tensor<2xi64>) -> tensor<?x?xf32> {
    %0 = "onnx.Reshape"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<2xi64>) -> tensor<?x?xf32>
    return %0 : tensor<?x?xf32>
  }
}

// -----

// input: dense<[[[-4.0], [3.0]]]> : tensor<1x2x1xf32>
// observed: dense<[2, 1]> : tensor<2xi64>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1x2x1xf32>) -> tensor<2xi64> {
    %0 = "onnx.Shape"(%arg0) <{start = -2 : i64}> : (tensor<1x2x1xf32>) -> tensor<2xi64>
    return %0 : tensor<2xi64>
  }
}

// -----

// input: dense<[-4.0, 3.0]> : tensor<2xf32>
// observed: dense<[[[-4.0], [3.0]]]> : tensor<1x2x1xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 11 : i64} {
  func.func @main(%arg0: tensor<2xf32>) -> tensor<1x2x1xf32> {
    %0 = "onnx.Unsqueeze"(%arg0) <{axes = array<i64: -1, 0>}> : (tensor<2xf32>) -> tensor<1x2x1xf32>
    return %0 : tensor<1x2x1xf32>
  }
}

// -----

// input: dense<[[[-4.0], [3.0]]]> : tensor<1x2x1xf32>
// observed: dense<[[-4.0, 3.0]]> : tensor<1x2xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1x2x1xf32>) -> tensor<1x2xf32> {
    %0 = "onnx.Constant"() <{value = dense<-1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %1 = "onnx.Squeeze"(%arg0, %0) : (tensor<1x2x1xf32>, tensor<1xi64>) -> tensor<1x2xf32>
    return %1 : tensor<1x2xf32>
  }
}

// -----

// input: dense<[[-4.0], [3.0]]> : tensor<2x1xf32>
// observed: dense<[[[-4.0, -4.0], [3.0, 3.0]]]> : tensor<1x2x2xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x1xf32>) -> tensor<1x2x2xf32> {
    %0 = "onnx.Constant"() <{value = dense<[1, 1, 2]> : tensor<3xi64>}> : () -> tensor<3xi64>
    %1 = "onnx.Expand"(%arg0, %0) : (tensor<2x1xf32>, tensor<3xi64>) -> tensor<1x2x2xf32>
    return %1 : tensor<1x2x2xf32>
  }
}

// -----

// input: dense<[-4.0, 3.0, -1.0, 6.0, 2.0]> : tensor<5xf32>
// observed: dense<[2.0, -1.0, -4.0]> : tensor<3xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<5xf32>) -> tensor<3xf32> {
    %0 = "onnx.Constant"() <{value = dense<-1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %1 = "onnx.Constant"() <{value = dense<-9223372036854775808> : tensor<1xi64>}> : () -> tensor<1xi64>
    %2 = "onnx.NoValue"() : () -> none
    %3 = "onnx.Constant"() <{value = dense<-2> : tensor<1xi64>}> : () -> tensor<1xi64>
    %4 = "onnx.Slice"(%arg0, %0, %1, %2, %3) : (tensor<5xf32>, tensor<1xi64>, tensor<1xi64>, none, tensor<1xi64>) -> tensor<3xf32>
    return %4 : tensor<3xf32>
  }
}

// -----

// input: dense<[[-4.0, 3.0, -1.0], [6.0, 2.0, -2.0]]> : tensor<2x3xf32>
// observed: dense<[[3.0, -1.0], [2.0, -2.0]]> : tensor<2x2xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 9 : i64} {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x2xf32> {
    %0 = "onnx.Slice"(%arg0) <{axes = array<i64: 1>, ends = array<i64: 9223372036854775807>, starts = array<i64: 1>}> : (tensor<2x3xf32>) -> tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
}

// -----

// input: dense<[-4.0, 3.0, -1.0, 6.0, 2.0]> : tensor<5xf32>
// observed: dense<[-4.0, 3.0]> : tensor<2xf32>
// observed: dense<[-1.0, 6.0]> : tensor<2xf32>
// observed: dense<[2.0]> : tensor<1xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<5xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<1xf32>) {
    %0:3 = "onnx.Split"(%arg0) <{num_outputs = 3 : i64}> : (tensor<5xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<1xf32>)
    return %0#0, %0#1, %0#2 : tensor<2xf32>, tensor<2xf32>, tensor<1xf32>
  }
}

// -----

// input: dense<[-4.0, 3.0, -1.0]> : tensor<3xf32>
// observed: dense<[-4.0]> : tensor<1xf32>
// observed: dense<[3.0, -1.0]> : tensor<2xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 11 : i64} {
  func.func @main(%arg0: tensor<3xf32>) -> (tensor<1xf32>, tensor<2xf32>) {
    %0:2 = "onnx.Split"(%arg0) <{split = array<i64: 1, 2>}> : (tensor<3xf32>) -> (tensor<1xf32>, tensor<2xf32>)
    return %0#0, %0#1 : tensor<1xf32>, tensor<2xf32>
  }
}

// -----

// input: dense<[[-4.0, 3.0, -1.0], [6.0, 2.0, -2.0]]> : tensor<2x3xf32>
// observed: dense<[[-1.0, 3.0, -4.0, 3.0, -1.0, 3.0], [-2.0, 2.0, 6.0, 2.0, -2.0, 2.0]]> : tensor<2x6xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x3xf32>) -> tensor<2x6xf32> {
    %0 = "onnx.Constant"() <{value = dense<[2, 1]> : tensor<2xi64>}> : () -> tensor<2xi64>
    %1 = "onnx.NoValue"() : () -> none
    %2 = "onnx.Constant"() <{value = dense<-1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %3 = "onnx.Pad"(%arg0, %0, %1, %2) <{mode = "reflect"}> : (tensor<2x3xf32>, tensor<2xi64>, none, tensor<1xi64>) -> tensor<2x6xf32>
    return %3 : tensor<2x6xf32>
  }
}

// -----

// input: dense<[-4.0, 3.0, -1.0]> : tensor<3xf32>
// observed: dense<[3.0, -1.0, 9.0, 9.0]> : tensor<4xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 10 : i64} {
  func.func @main(%arg0: tensor<3xf32>) -> tensor<4xf32> {
    %0 = "onnx.Pad"(%arg0) <{pads = array<i64: -1, 2>, value = 9.000000e+00 : f32}> : (tensor<3xf32>) -> tensor<4xf32>
    return %0 : tensor<4xf32>
  }
}

// -----

// input: dense<[-4.0, 3.0, -1.0]> : tensor<3xf32>
// observed: dense<[3.0, -1.0, -4.0, 3.0, -1.0, -4.0]> : tensor<6xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<3xf32>) -> tensor<6xf32> {
    %0 = "onnx.Constant"() <{value = dense<[2, 1]> : tensor<2xi64>}> : () -> tensor<2xi64>
    %1 = "onnx.Pad"(%arg0, %0) <{mode = "wrap"}> : (tensor<3xf32>, tensor<2xi64>) -> tensor<6xf32>
    return %1 : tensor<6xf32>
  }
}

// -----

// input: dense<[[-4.0, 3.0, -1.0], [6.0, 2.0, -2.0]]> : tensor<2x3xf32>
// input: dense<[[-1], [0]]> : tensor<2x1xi64>
// observed: dense<[[[-1.0], [-4.0]], [[-2.0], [6.0]]]> : tensor<2x2x1xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x3xf32>, %arg1: tensor<2x1xi64>) -> tensor<2x2x1xf32> {
    %0 = "onnx.Gather"(%arg0, %arg1) <{axis = 1 : i64}> : (tensor<2x3xf32>, tensor<2x1xi64>) -> tensor<2x2x1xf32>
    return %0 : tensor<2x2x1xf32>
  }
}

// -----

// input: dense<[-4.0, 3.0, -1.0]> : tensor<3xf32>
// input: dense<[3]> : tensor<1xi64>
// error: has the index 3 among 3
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<3xf32>, %arg1: tensor<1xi64>) -> tensor<1xf32> {
    %0 = "onnx.Gather"(%arg0, %arg1) : (tensor<3xf32>, tensor<1xi64>) -> tensor<1xf32>
    return %0 : tensor<1xf32>
  }
}

// -----

// input: dense<[[-4.0, 3.0, -1.0], [6.0, 2.0, -2.0]]> : tensor<2x3xf32>
// input: dense<[[2], [0]]> : tensor<2x1xi64>
// observed: dense<[-1.0, 6.0]> : tensor<2xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x3xf32>, %arg1: tensor<2x1xi64>) -> tensor<2xf32> {
    %0 = "onnx.GatherND"(%arg0, %arg1) <{batch_dims = 1 : i64}> : (tensor<2x3xf32>, tensor<2x1xi64>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// input: dense<[-4.0, 3.0, -1.0]> : tensor<3xf32>
// input: dense<[[1], [1]]> : tensor<2x1xi64>
// input: dense<[10.0, 20.0]> : tensor<2xf32>
// observed: dense<[-4.0, 33.0, -1.0]> : tensor<3xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<3xf32>, %arg1: tensor<2x1xi64>, %arg2: tensor<2xf32>) -> tensor<3xf32> {
    %0 = "onnx.ScatterND"(%arg0, %arg1, %arg2) <{reduction = "add"}> : (tensor<3xf32>, tensor<2x1xi64>, tensor<2xf32>) -> tensor<3xf32>
    return %0 : tensor<3xf32>
  }
}

// -----

// Either update may win.
// input: dense<[0.0, 0.0]> : tensor<2xf32>
// input: dense<[1, 1]> : tensor<2xi64>
// input: dense<[10.0, 20.0]> : tensor<2xf32>
// observed: dense<[0.0, 10.0]> : tensor<2xf32>
// verdict: agree
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xi64>, %arg2: tensor<2xf32>) -> tensor<2xf32> {
    %0 = "onnx.ScatterElements"(%arg0, %arg1, %arg2) : (tensor<2xf32>, tensor<2xi64>, tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// But nothing between them.
// input: dense<[0.0, 0.0]> : tensor<2xf32>
// input: dense<[1, 1]> : tensor<2xi64>
// input: dense<[10.0, 20.0]> : tensor<2xf32>
// observed: dense<[0.0, 15.0]> : tensor<2xf32>
// verdict: miscompile
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<2xi64>, %arg2: tensor<2xf32>) -> tensor<2xf32> {
    %0 = "onnx.ScatterElements"(%arg0, %arg1, %arg2) : (tensor<2xf32>, tensor<2xi64>, tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
}

// -----

// input: dense<[0, 5]> : tensor<2xi32>
// input: dense<[0, 0]> : tensor<2xi64>
// input: dense<[-3, -4]> : tensor<2xi32>
// observed: dense<[-3, 5]> : tensor<2xi32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 29 : i64} {
  func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2xi64>, %arg2: tensor<2xi32>) -> tensor<2xi32> {
    %0 = "onnx.ScatterElements"(%arg0, %arg1, %arg2) <{reduction = "mean"}> : (tensor<2xi32>, tensor<2xi64>, tensor<2xi32>) -> tensor<2xi32>
    return %0 : tensor<2xi32>
  }
}

// -----

// input: dense<[-1, 3, 0]> : tensor<3xi64>
// input: dense<[2.0, 5.0]> : tensor<2xf32>
// observed: dense<[[2.0, 2.0, 5.0], [2.0, 2.0, 2.0], [5.0, 2.0, 2.0]]> : tensor<3x3xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<3xi64>, %arg1: tensor<2xf32>) -> tensor<3x3xf32> {
    %0 = "onnx.Constant"() <{value = dense<3> : tensor<i64>}> : () -> tensor<i64>
    %1 = "onnx.OneHot"(%arg0, %0, %arg1) : (tensor<3xi64>, tensor<i64>, tensor<2xf32>) -> tensor<3x3xf32>
    return %1 : tensor<3x3xf32>
  }
}

// -----

// input: dense<[[0.0, 2.0], [3.0, 0.0]]> : tensor<2x2xf32>
// observed: dense<[[0, 1], [1, 0]]> : tensor<2x2xi64>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x2xf32>) -> tensor<2x?xi64> {
    %0 = "onnx.NonZero"(%arg0) : (tensor<2x2xf32>) -> tensor<2x?xi64>
    return %0 : tensor<2x?xi64>
  }
}

// -----

// input: dense<[[[[-4.0]], [[3.0]], [[-1.0]], [[6.0]], [[2.0]], [[-2.0]], [[5.0]], [[1.0]]]]> : tensor<1x8x1x1xf32>
// observed: dense<[[[[-4.0, 3.0], [-1.0, 6.0]], [[2.0, -2.0], [5.0, 1.0]]]]> : tensor<1x2x2x2xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1x8x1x1xf32>) -> tensor<1x2x2x2xf32> {
    %0 = "onnx.DepthToSpace"(%arg0) <{blocksize = 2 : i64, mode = "CRD"}> : (tensor<1x8x1x1xf32>) -> tensor<1x2x2x2xf32>
    return %0 : tensor<1x2x2x2xf32>
  }
}

// -----

// input: dense<[[-4.0, 3.0, -1.0], [6.0, 2.0, -2.0]]> : tensor<2x3xf32>
// input: dense<1> : tensor<i64>
// observed: dense<[[0.0, 3.0, -1.0], [0.0, 0.0, -2.0]]> : tensor<2x3xf32>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x3xf32>, %arg1: tensor<i64>) -> tensor<2x3xf32> {
    %0 = "onnx.Trilu"(%arg0, %arg1) : (tensor<2x3xf32>, tensor<i64>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// input: dense<7> : tensor<i64>
// input: dense<0> : tensor<i64>
// input: dense<-3> : tensor<i64>
// observed: dense<[7, 4, 1]> : tensor<3xi64>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<i64>, %arg1: tensor<i64>, %arg2: tensor<i64>) -> tensor<?xi64> {
    %0 = "onnx.Range"(%arg0, %arg1, %arg2) : (tensor<i64>, tensor<i64>, tensor<i64>) -> tensor<?xi64>
    return %0 : tensor<?xi64>
  }
}

// -----

// input: dense<[1, 2, 3, 4]> : tensor<4xui8>
// observed: dense<[209, 8]> : tensor<2xui8>
// verdict: agree
// sharpness: 1.00
module attributes {onnx.opset = 29 : i64} {
  func.func @main(%arg0: tensor<4xui8>) -> tensor<2xui8> {
    %0 = "onnx.Pack"(%arg0) <{bits = 3 : i64}> : (tensor<4xui8>) -> tensor<2xui8>
    return %0 : tensor<2xui8>
  }
}
