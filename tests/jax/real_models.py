"""Real models with their real weights, each as a case, with or without a planted bug.

    python tests/jax/real_models.py gpt2 DIR --dtype bf16 --seed 3 --plant h.5.attn:mask

Needs jax, huggingface_hub, safetensors and misfold_jax. The weights are downloaded on first use, so
this stays out of CI. `--list` prints the bugs that can be planted in a model.
"""

import argparse
import contextlib
import functools

import jax
import jax.numpy as jnp
import misfold_jax
import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

DTYPES = {"f32": jnp.float32, "bf16": jnp.bfloat16}


class Plant:
    """One bug, as "LAYER:KIND", or none. Notes each place that could have had one."""

    def __init__(self, bug=None):
        self.bug, self.places = bug, []

    def at(self, layer, kind):
        self.places.append(f"{layer}:{kind}")
        return self.places[-1] == self.bug

    @contextlib.contextmanager
    def layer(self, name):
        """A named scope. Gives the function that the layer's output must go through."""

        def output(y):
            for kind, factor in (("0.1%", 1.001), ("25%", 1.25)):
                if self.at(name, kind):
                    y = y * factor
            return y

        with jax.named_scope(name):
            yield output

    def epsilon(self, name):
        return 1e-3 if self.at(name, "epsilon") else 1e-5


def weights(repository, dtype, keep):
    tensors = load_file(hf_hub_download(repository, "model.safetensors"))
    return {name: value.astype(dtype) for name, value in tensors.items() if keep(name)}


def layer_norm(w, name, x, plant):
    with plant.layer(name) as output:
        centred = x - x.mean(-1, keepdims=True)
        variance = (centred * centred).mean(-1, keepdims=True)
        normal = centred * jax.lax.rsqrt(variance + plant.epsilon(name))
        return output(normal * w[f"{name}.weight"] + w[f"{name}.bias"])


def dense(w, name, x, plant):
    with plant.layer(name) as output:
        kernel = w[f"{name}.weight"]
        if kernel.shape[0] == kernel.shape[1] and plant.at(name, "transpose"):
            kernel = kernel.T
        return output(x @ kernel + w[f"{name}.bias"])


def attention(name, qkv, plant):
    with plant.layer(name) as output:
        tokens = len(qkv)
        q, k, v = (part.reshape(tokens, -1, 64) for part in jnp.split(qkv, 3, -1))
        visible = jnp.tri(tokens, k=1 if plant.at(name, "mask") else 0, dtype=bool)
        scores = jnp.where(visible, jnp.einsum("qhd,khd->hqk", q, k) / 8, -1e9)
        return output(jnp.einsum("hqk,khd->qhd", jax.nn.softmax(scores), v).reshape(tokens, -1))


def gpt2(w, tokens, plant=None):
    """The logits after each token."""
    plant = plant or Plant()
    with plant.layer("embedding") as output:
        x = output(w["wte.weight"][tokens] + w["wpe.weight"][: len(tokens)])
    for h in (f"h.{i}" for i in range(sum(name.endswith("ln_1.bias") for name in w))):
        qkv = dense(w, f"{h}.attn.c_attn", layer_norm(w, f"{h}.ln_1", x, plant), plant)
        x += dense(w, f"{h}.attn.c_proj", attention(f"{h}.attn", qkv, plant), plant)
        hidden = dense(w, f"{h}.mlp.c_fc", layer_norm(w, f"{h}.ln_2", x, plant), plant)
        with plant.layer(f"{h}.mlp.gelu") as output:
            hidden = output(jax.nn.gelu(hidden))
        x += dense(w, f"{h}.mlp.c_proj", hidden, plant)
    x = layer_norm(w, "ln_f", x, plant)
    with plant.layer("head") as output:
        return output(jnp.einsum("td,vd->tv", x, w["wte.weight"]))


def gpt2_arguments(dtype, random):
    w = weights("openai-community/gpt2", dtype, lambda name: not name.endswith(".attn.bias"))
    return w, token_ids(random, 128, 50257)


def token_ids(random, count, vocabulary):
    """Low numbers are the common tokens: Zipf's law."""
    return (vocabulary ** random.random(count)).astype(np.int32) - 1


def convolution(w, name, x, stride, plant):
    with plant.layer(name) as output:
        kernel = w[f"{name}.weight"]
        size = kernel.shape[-1]
        if size > 1 and plant.at(name, "transpose"):
            kernel = kernel.swapaxes(2, 3)
        padding = [(size // 2, size // 2)] * 2
        return output(jax.lax.conv_general_dilated(x, kernel, (stride, stride), padding))


def batch_norm(w, name, x, plant):
    with plant.layer(name) as output:
        mean, variance, scale, bias = (
            w[f"{name}.{part}"][:, None, None]
            for part in ("running_mean", "running_var", "weight", "bias")
        )
        return output((x - mean) * (scale * jax.lax.rsqrt(variance + plant.epsilon(name))) + bias)


def resnet(w, image, plant=None):
    """ResNet-18: the logits of 1,000 classes."""
    plant = plant or Plant()

    def stage(conv, norm, x, stride):
        return batch_norm(w, norm, convolution(w, conv, x, stride, plant), plant)

    x = jax.nn.relu(stage("conv1", "bn1", image, 2))
    with plant.layer("maxpool") as output:
        padding = [(0, 0), (0, 0), (1, 1), (1, 1)]
        x = output(
            jax.lax.reduce_window(x, -jnp.inf, jax.lax.max, (1, 1, 3, 3), (1, 1, 2, 2), padding)
        )
    for b in (f"layer{i}.{j}" for i in (1, 2, 3, 4) for j in (0, 1)):
        stride = 2 if f"{b}.downsample.0.weight" in w else 1
        y = jax.nn.relu(stage(f"{b}.conv1", f"{b}.bn1", x, stride))
        y = stage(f"{b}.conv2", f"{b}.bn2", y, 1)
        if stride == 2:
            x = stage(f"{b}.downsample.0", f"{b}.downsample.1", x, 2)
        x = jax.nn.relu(x + y)
    with plant.layer("fc") as output:
        return output(jnp.einsum("nc,kc->nk", x.mean((2, 3)), w["fc.weight"]) + w["fc.bias"])


def resnet_arguments(dtype, random):
    w = weights("timm/resnet18.a1_in1k", dtype, lambda name: "num_batches" not in name)
    # As in photographs, amplitude falls with frequency and the colours go together.
    frequency = np.hypot(*np.meshgrid(np.fft.fftfreq(224), np.fft.fftfreq(224))) + 1 / 224
    noise = random.normal(size=(224, 224)) + 0.4 * random.normal(size=(1, 3, 224, 224))
    image = np.fft.ifft2(np.fft.fft2(noise) / frequency**1.5).real
    pixels = np.round(255 * np.clip(0.45 + 0.22 * (image - image.mean()) / image.std(), 0, 1)) / 255
    mean, deviation = np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]])[..., None, None]
    return w, ((pixels - mean) / deviation).astype(dtype)


def train(w, first, second, step, tokens, plant=None):
    """A step of Adam on a small GPT-2: the loss, and the new weights and moments."""
    plant = plant or Plant()

    def loss_of(w):
        logits = gpt2(w, tokens[:-1], plant)
        with plant.layer("loss") as output:
            chosen = jnp.take_along_axis(jax.nn.log_softmax(logits), tokens[1:, None], 1)
            return output(-chosen.mean())

    loss, gradient = jax.value_and_grad(loss_of)(w)
    with jax.named_scope("adam"):
        first = {name: 0.9 * first[name] + 0.1 * gradient[name] for name in w}
        second = {name: 0.999 * second[name] + 0.001 * gradient[name] ** 2 for name in w}
        rate = 1e-3 * jnp.sqrt(1 - 0.999**step) / (1 - 0.9**step)
        w = {name: w[name] - rate * first[name] / (jnp.sqrt(second[name]) + 1e-8) for name in w}
    return loss, w, first, second


def train_arguments(dtype, random, width=128, vocabulary=512, warm_up=10):
    """The state after a few steps from a random start."""
    w = {"wte.weight": (vocabulary, width), "wpe.weight": (64, width)}
    norms = ["ln_f"]
    for h in ("h.0", "h.1"):
        norms += [f"{h}.ln_1", f"{h}.ln_2"]
        for name, rows, columns in (
            ("attn.c_attn", 1, 3),
            ("attn.c_proj", 1, 1),
            ("mlp.c_fc", 1, 4),
            ("mlp.c_proj", 4, 1),
        ):
            w[f"{h}.{name}.weight"] = (rows * width, columns * width)
            w[f"{h}.{name}.bias"] = (columns * width,)
    w = {name: random.normal(0, 0.05, shape).astype(dtype) for name, shape in w.items()}
    for name in norms:
        w[f"{name}.weight"], w[f"{name}.bias"] = np.ones(width, dtype), np.zeros(width, dtype)
    first = second = jax.tree.map(np.zeros_like, w)
    for step in range(1, warm_up + 1):
        tokens = token_ids(random, 65, vocabulary)
        _, w, first, second = jax.jit(train)(w, first, second, np.array(step, dtype), tokens)
    return w, first, second, np.array(warm_up + 1, dtype), token_ids(random, 65, vocabulary)


MODELS = {
    "gpt2": (gpt2, gpt2_arguments),
    "resnet": (resnet, resnet_arguments),
    "train": (train, train_arguments),
}


def load(model, dtype="f32", seed=0):
    """The function, which takes `plant=Plant("LAYER:KIND")` too, and its arguments."""
    function, arguments = MODELS[model]
    return function, arguments(DTYPES[dtype], np.random.default_rng(seed))


def planted(function, bug):
    return functools.partial(function, plant=Plant(bug))


def bugs(function, arguments):
    plant = Plant()
    jax.eval_shape(functools.partial(function, plant=plant), *arguments)
    return plant.places


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("model", choices=MODELS)
    parser.add_argument("folder", nargs="?", default=".")
    parser.add_argument("--dtype", choices=DTYPES, default="f32")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--plant", metavar="LAYER:KIND", help="the results have this bug")
    parser.add_argument("--list", action="store_true")
    options = parser.parse_args()
    function, arguments = load(options.model, options.dtype, options.seed)
    if options.list:
        print("\n".join(bugs(function, arguments)))
        return
    if options.plant and options.plant not in bugs(function, arguments):
        parser.error(f"{options.plant} is none of the bugs that --list prints")
    case = misfold_jax.dump(function, *arguments, dir=options.folder)
    # The module stays right and the results go wrong, as when a compiler is at fault.
    if options.plant:
        results = jax.jit(planted(function, options.plant))(*arguments)
        for number, result in enumerate(jax.tree.leaves(results)):
            np.save(case.with_name(f"out{number}.npy"), result)


if __name__ == "__main__":
    main()
