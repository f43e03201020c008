document.body.textContent = "unprefab";
