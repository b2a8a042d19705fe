"""A few invented papers, by invented authors, that the tests ask about."""

from citewell.rag import Paper

PAPERS = [
    Paper(
        id="prune",
        title="SnipNet: Pruning Speech Models Without Retraining",
        authors=("Ada Exämple", "Bo Sample"),
        venue="ICML",
        year=2022,
        area="Deep Learning",
        subarea="Compression",
        url="https://example.org/prune",
        abstract="Speech recognition models are too large to run on phones. We propose SnipNet, "
        "a pruning method that removes attention heads ranked by their gradient norm. SnipNet "
        "reaches 94.8% accuracy on VoiceBench and 90.7% accuracy on ChatterSet. It gives a 71 × "
        "speedup over the dense model.",
    ),
    Paper(
        id="merge",
        title="Merging Fine-Tuned Models by Weight Averaging",
        authors=("Bo Sample", "Cy Placeholder"),
        venue="NeurIPS",
        year=2023,
        area="Deep Learning",
        subarea="Transfer",
        abstract="Serving one fine-tuned model for each task is expensive. We introduce BlendKit, "
        "which merges fine-tuned models by averaging their weights layer by layer. BlendKit needs "
        "no retraining and improves multi-task accuracy by 4.4% on eight vision tasks.",
    ),
    Paper(
        id="vectors",
        title="Task Vectors for Model Merging",
        authors=("Di Fictive",),
        venue="ACL",
        year=2021,
        area="Deep Learning",
        subarea="Transfer",
        abstract="Merging fine-tuned language models often causes interference between tasks. We "
        "present a merging method that trims small task vector entries and resolves sign "
        "conflicts. The merged model keeps 97% of the accuracy of the separate models.",
    ),
    Paper(
        id="bandit",
        title="Regret Bounds for Sleeping Bandits",
        authors=("Ada Exämple",),
        venue="COLT",
        year=2020,
        area="Theory",
        abstract="In sleeping bandits, some arms are unavailable in each round. We prove a "
        "logarithmic regret bound for an optimistic algorithm. A matching lower bound shows that "
        "the rate cannot be improved.",
    ),
    Paper(
        id="birds",
        authors=("Ed Notional", "Bo Sample"),
        abstract="Counting birds in aerial photographs is slow work for ecologists. We propose "
        "FlockNet, a convolutional network that estimates density maps of seabird colonies. "
        "FlockNet halves the counting error on the ImageNet 2012 pretrained baseline.",
    ),
]
