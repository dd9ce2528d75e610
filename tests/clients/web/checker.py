"""The npm package under Node, and its checker's verdicts."""

import atexit
import json
import shutil
import subprocess
from functools import cache
from pathlib import Path
from subprocess import PIPE

from google.protobuf.json_format import MessageToDict

from tests.support.needs import program

WEB = Path(__file__).parents[3] / "clients" / "web"

CHECK = """
import { createInterface } from "node:readline";
import { fromJson } from "@bufbuild/protobuf";
import { checkRecord, UnreadableRecord } from "gyoji-client/checker";
import { KeptReceiptsSchema, ReceiptSchema } from "gyoji-client/gen/v1/record_pb";

for await (const line of createInterface({ input: process.stdin })) {
  const { file, receipts, kept, ...options } = JSON.parse(line);
  options.receipts = receipts.map((json) => fromJson(ReceiptSchema, json));
  options.kept = kept.map((json) => fromJson(KeptReceiptsSchema, json));
  const verdict = await checkRecord(Buffer.from(file, "hex"), options).catch((error) => {
    if (error instanceof UnreadableRecord) return { outcome: "unreadable", claims: [] };
    throw error;
  });
  console.log(JSON.stringify(verdict));
}
"""


def run(*command, cwd):
    done = subprocess.run(
        command, cwd=cwd, capture_output=True, text=True, timeout=240, check=False
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout


def compile_package(folder):
    program("node", "Install Node.js 20 or later.")
    tsc = program(str(WEB / "node_modules" / ".bin" / "tsc"), "Run `npm ci` in clients/web.")
    run(tsc, "-p", "tsconfig.package.json", "--noCheck", "--outDir", folder / "dist", cwd=WEB)
    shutil.copy(WEB / "package.json", folder)
    (folder / "node_modules").symlink_to(WEB / "node_modules")
    (folder / "check.js").write_text(CHECK)
    return folder


@cache
def _checker(package):
    """One process answers every test, since starting it costs more than a verdict does."""
    process = subprocess.Popen(["node", "check.js"], cwd=package, stdin=PIPE, stdout=PIPE)
    atexit.register(process.communicate, timeout=60)
    return process


def verdicts_of(package, cases):
    """Each case is the arguments of `question`."""
    checker, verdicts = _checker(package), []
    for case in cases:
        checker.stdin.write(json.dumps(question(*case)).encode() + b"\n")
        checker.stdin.flush()
        if not (answer := checker.stdout.readline()):
            _checker.cache_clear()
            raise AssertionError("The checker crashed.")
        verdicts.append(json.loads(answer))
    return verdicts


def verdict_of(package, file, keys=(), receipts=()):
    return verdicts_of(package, [(file, keys, receipts)])[0]


def question(file, keys=(), receipts=(), player_keys=(), kept=()):
    return {
        "file": file.hex(),
        "keys": keys,
        "receipts": list(map(MessageToDict, receipts)),
        "kept": list(map(MessageToDict, kept)),
        "playerKeys": [{"seat": key.seat, "publicKey": key.public_key} for key in player_keys],
    }
