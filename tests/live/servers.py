"""Real servers with a real, very small model. They are installed under `.live/` and listen on loopback only."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

LIVE = Path(__file__).parents[2] / ".live"
SOURCE = "HuggingFaceTB/SmolLM2-135M-Instruct"
MODEL = "smollm2-135m"
_DOWNLOAD = """
import sys, huggingface_hub
for name in sys.argv[3:]:
    huggingface_hub.hf_hub_download(sys.argv[1], name, local_dir=sys.argv[2])
"""
_FILES = [
    "model.safetensors",
    "config.json",
    "generation_config.json",
    "special_tokens_map.json",
    "tokenizer.json",
    "tokenizer_config.json",
]


@contextmanager
def ollama():
    """Yields Ollama's HOST:PORT. What is already installed is not fetched again."""
    program, address = _program("ollama", package="ollama"), f"127.0.0.1:{_free_port()}"
    env = _without("OLLAMA_") | {
        "OLLAMA_HOST": address,
        "OLLAMA_NO_CLOUD": "1",
        "OLLAMA_MODELS": str(LIVE / "models"),
        "HOME": str(LIVE),
    }
    with _running([program, "serve"], env, f"http://{address}/api/tags") as tags:
        if f"{MODEL}:latest" not in [model["name"] for model in tags["models"]]:
            _create_model(program, env)
        yield address


@contextmanager
def llama_cpp():
    """Yields the base URL of llama.cpp's OpenAI-compatible API. It serves the GGUF file that Ollama converted."""
    with ollama() as address:
        shown = httpx.post(f"http://{address}/api/show", json={"model": MODEL}, trust_env=False).json()
    weights = next(line[5:] for line in shown["modelfile"].splitlines() if line.startswith("FROM "))
    program, port = _program("llama-server", package="llama.cpp"), _free_port()
    model = ["--model", weights, "--alias", MODEL, "--chat-template", "chatml", "--ctx-size", "4096"]
    serving = ["--host", "127.0.0.1", "--port", str(port), "--threads", "1", "--parallel", "1", "--offline"]
    with _running([program, *model, *serving], _without("LLAMA_"), f"http://127.0.0.1:{port}/health"):
        yield f"http://127.0.0.1:{port}/v1"


@contextmanager
def _running(command, env, probe):
    """Yields what the server answers at `probe`, once it is up."""
    log = LIVE / f"{Path(command[0]).stem}.log"
    with log.open("w") as output:
        server = subprocess.Popen(command, env=env, stdout=output, stderr=output)
    try:
        yield _once_up(server, probe, log)
    finally:
        server.terminate()
        try:
            server.wait(30)
        except subprocess.TimeoutExpired:
            server.kill()


def _once_up(server, probe, log):
    for _ in range(300):
        if server.poll() is not None:
            break
        with suppress(httpx.HTTPError):
            return httpx.get(probe, trust_env=False).raise_for_status().json()
        time.sleep(0.2)
    sys.exit(f"The server did not start. See {log}.")


def _without(prefix):
    return {name: value for name, value in os.environ.items() if not name.startswith(prefix)}


def _program(name, package):
    LIVE.mkdir(exist_ok=True)
    own = LIVE / package / "bin" / name
    if found := shutil.which(own) or shutil.which(name):
        return str(found)
    installer = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if installer is None:
        sys.exit(f"The live test needs {package}. Install it, or micromamba, mamba or conda, which can fetch it.")
    command = [installer, "create", "-q", "-y", "-p", LIVE / package, "-c", "conda-forge", f"{package}=*=cpu*"]
    _step(f"Installing {package}", command)
    return str(own)


def _create_model(program, env):
    tools, weights = LIVE / "tools", LIVE / "weights"
    pip = [sys.executable, "-m", "pip", "install", "-q", "--disable-pip-version-check", "--upgrade"]
    _step("Installing the download client", [*pip, "--target", tools, "huggingface_hub"])
    download = [sys.executable, "-c", _DOWNLOAD, SOURCE, weights, *_FILES]
    _step(f"Downloading {SOURCE}", download, env=os.environ | {"PYTHONPATH": str(tools)})
    # Several threads wait for each other by spinning, which on a busy machine is many times slower than one.
    (LIVE / "Modelfile").write_text("FROM ./weights\nPARAMETER num_thread 1\n")
    _step("Converting it to GGUF", [program, "create", MODEL, "-q", "q8_0"], env=env, cwd=LIVE)


def _step(title, command, **options):
    print(f"{title} ...", flush=True)
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", **options)
    if done.returncode:
        sys.exit(f"{title} failed:\n{(done.stdout + done.stderr)[-2000:]}")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
