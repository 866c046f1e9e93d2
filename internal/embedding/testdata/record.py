"""Records what sentence-transformers gives for texts.json, as reference.json. Run it in this folder."""

import base64
import json

import sentence_transformers

MODELS = ["sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "sentence-transformers/all-MiniLM-L6-v2"]

with open("texts.json", encoding="utf-8") as file:
    texts = json.load(file)

vectors = {}
for name in MODELS:
    made = sentence_transformers.SentenceTransformer(name, device="cpu").encode(texts, normalize_embeddings=True)
    vectors[name] = [base64.b64encode(vector.astype("<f4").tobytes()).decode() for vector in made]

with open("reference.json", "w", encoding="utf-8") as file:
    json.dump({"library": f"sentence-transformers {sentence_transformers.__version__}", "vectors": vectors}, file, indent=1)
